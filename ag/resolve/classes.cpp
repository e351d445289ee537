#include "ag/resolve/classes.hpp"

#include <fmt/format.h>

#include <utility>

namespace ag {
namespace {

using Declared = syntax::Token::Form;

class ClassResolver {
public:
    ClassResolver(Vocabulary& vocabulary, Spec& spec, Problems& problems)
        : vocabulary_(vocabulary), spec_(spec), problems_(problems) {}

    void addClassify(const syntax::Token& written, const NameIndex& nonterminals) {
        const int token = vocabulary_.namedTokens().require(written.name, problems_);
        if (token == absent) return;
        if (spec_.tokens[token].form != Token::Form::pattern)
            return refuse(written.name.where, "only a token with a pattern of its own can be classified");
        if (spec_.classified != absent && spec_.classified != token)
            return refuse(written.name.where,
                          fmt::format("the spec already classifies '{}'", spec_.tokens[spec_.classified].name));
        spec_.classified = token;
        spec_.tokens[token].isName = true;
        for (const auto& [verb, phrases] : written.clauses)
            for (const syntax::Symbol& phrase : phrases)
                if (const int nonterminal = nonterminals.require(phrase.word, problems_); nonterminal != absent)
                    addRole(verb.text, nonterminal, phrase.where);
    }

    void addClass(const syntax::Token& written) {
        const syntax::Word& plain = written.symbols.front().word;
        const int base = vocabulary_.namedTokens().require(plain, problems_);
        const int kind = vocabulary_.namedTokens().find(written.name.text);
        if (base == absent || kind == absent) return;
        if (base != spec_.classified)
            return refuse(plain.where, fmt::format("this needs a declaration such as 'classify {} by Declarator in "
                                                   "Declaration;'",
                                                   plain.text));
        spec_.tokens[kind].isName = true;
        for (const syntax::Symbol& symbol : written.clauses.front().symbols) {
            const int mark = vocabulary_.literal(symbol.word);
            if (std::exchange(spec_.tokens[mark].classAfter, kind) != absent)
                refuse(symbol.where, "this already marks a class of names");
        }
    }

private:
    void refuse(const Location& where, std::string message) { problems_.error(where, "misplaced", std::move(message)); }

    void addRole(const std::string& verb, int nonterminal, const Location& where) {
        agrt::Roles& roles = spec_.nonterminals[nonterminal].roles;
        roles.declares |= verb == "by";
        roles.holdsMark |= verb == "in";
        roles.resumes |= verb == "resume";
        roles.isScope |= verb == "scope" || verb == "resume";
        // Left recursion becomes a loop, in which the inner phrases have no start of their own.
        if (startsWith(nonterminal, nonterminal))
            refuse(where, fmt::format("'{}' is left-recursive; name a nonterminal that holds it",
                                      spec_.nonterminals[nonterminal].name));
    }

    [[nodiscard]] bool startsWith(int nonterminal, int wanted) const {
        std::vector<int> open{nonterminal};
        std::set<int> seen;
        while (!open.empty()) {
            const std::vector<int>& productions = spec_.nonterminals[open.back()].productions;
            open.pop_back();
            for (const int production : productions) {
                const std::vector<Symbol>& items = spec_.productions[production].items;
                if (!items.empty() && items[0].nonterminal >= 0 && seen.insert(items[0].nonterminal).second)
                    open.push_back(items[0].nonterminal);
            }
        }
        return seen.contains(wanted);
    }

    Vocabulary& vocabulary_;
    Spec& spec_;
    Problems& problems_;
};

} // namespace

void resolveClasses(const syntax::Spec& written, Vocabulary& vocabulary, const NameIndex& nonterminals, Spec& spec,
                    Problems& problems) {
    ClassResolver resolver(vocabulary, spec, problems);
    for (const syntax::Token& token : written.tokens)
        if (token.form == Declared::classify) resolver.addClassify(token, nonterminals);
    for (const syntax::Token& token : written.tokens)
        if (token.form == Declared::nameClass) resolver.addClass(token);
}

} // namespace ag
