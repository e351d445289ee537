#include "ag/resolve/productions.hpp"

#include "ag/model/wording.hpp"
#include "ag/resolve/classes.hpp"

#include <fmt/format.h>

#include <cctype>
#include <utility>

namespace ag {
namespace {

using Written = syntax::Symbol::Form;
using Count = Occurrence::Count;

bool isGroup(const syntax::Symbol& symbol) {
    return symbol.form == Written::sequence || symbol.form == Written::choice;
}

bool isMereBrackets(const syntax::Symbol& symbol) { return isGroup(symbol) && symbol.parts.size() == 1; }

/// Gathers the branches of a choice, if each is a single word with no label.
bool gatherWords(const syntax::Symbol& symbol, std::vector<const syntax::Symbol*>& words) {
    if (symbol.form == Written::name || symbol.form == Written::literal) {
        words.push_back(&symbol);
        return true;
    }
    if (symbol.form != Written::choice && !isMereBrackets(symbol)) return false;
    return std::ranges::all_of(symbol.parts,
                               [&](const auto& part) { return part.label.text.empty() && gatherWords(part, words); });
}

class GrammarResolver {
public:
    GrammarResolver(Resolved& resolved, Problems& problems)
        : resolved_(resolved), spec_(resolved.spec), problems_(problems),
          vocabulary_(*resolved.written, resolved.spec, problems) {}

    void run(const syntax::Spec& written) {
        if (written.nonterminals.empty())
            return problems_.error(written.language.where, "incomplete",
                                   "the spec has no productions; add one, such as \"Program : 'begin' 'end' ;\"");
        for (const auto& nonterminal : written.nonterminals) addNonterminal(nonterminal);
        for (int index = 0; index < sizeOf(written.nonterminals); ++index)
            for (const auto& alternative : written.nonterminals[index].alternatives) addProduction(index, alternative);
        resolveClasses(written, vocabulary_, nonterminals_, spec_, problems_);
        vocabulary_.warnOfUnusedLevels();
    }

private:
    /// At most one of the two is set.
    struct Meaning {
        int nonterminal = absent;
        int token = absent;
    };

    void addNonterminal(const syntax::Nonterminal& written) {
        vocabulary_.namedTokens().isFree(written.name, problems_);
        nonterminals_.add(written.name, sizeOf(spec_.nonterminals), problems_);
        spec_.nonterminals.push_back({written.name.text, written.description.text, {}, {}, written.name.where});
    }

    void addProduction(int nonterminal, const syntax::Alternative& written) {
        spec_.nonterminals[nonterminal].productions.push_back(sizeOf(spec_.productions));
        resolved_.writtenProductions.push_back(&written);
        Production& production = spec_.productions.emplace_back();
        production.nonterminal = nonterminal;
        production.label = written.label.text;
        production.avoid = written.avoid;
        production.greedy = written.greedy;
        production.where = written.where;
        if (written.precedence) production.precedence = vocabulary_.levelOf(*written.precedence);
        for (const auto& item : written.symbols) production.items.push_back(symbol(item, Count::one, nullptr));
    }

    /// `E12` is the longest of `E12`, `E1` and `E` that is defined.
    [[nodiscard]] Meaning meaningOf(std::string_view name) const {
        for (;; name.remove_suffix(1)) {
            if (const int index = nonterminals_.find(name); index != absent) return {.nonterminal = index};
            if (const int index = vocabulary_.namedTokens().find(name); index != absent) return {.token = index};
            if (name.empty() || !std::isdigit(static_cast<unsigned char>(name.back()))) return {};
        }
    }

    void reportUnknown(const syntax::Word& name) {
        agrt::Spelling spelling(stemOf(name.text));
        nonterminals_.offerTo(spelling);
        vocabulary_.namedTokens().offerTo(spelling);
        problems_.misspelt(name.where, "unknown-name", fmt::format("unknown token or nonterminal '{}'", name.text),
                           spelling);
    }

    int addOccurrence(const syntax::Word& name, int nonterminal, Count count) {
        Production& production = spec_.productions.back();
        production.occurrences.push_back({name.text, nonterminal, count, sizeOf(production.items), name.where});
        return sizeOf(production.occurrences) - 1;
    }

    Symbol named(const syntax::Symbol& written, Count count, const syntax::Word* label) {
        const Meaning meaning = meaningOf(written.word.text);
        Symbol result{.form = Symbol::Form::nonterminal, .nonterminal = meaning.nonterminal, .where = written.where};
        if (meaning.token != absent) {
            result.form = Symbol::Form::tokens;
            result.tokens = {meaning.token};
        } else if (meaning.nonterminal == absent) {
            reportUnknown(written.word);
            result.nonterminal = unresolvedSymbol;
        }
        result.occurrence = addOccurrence(label ? *label : written.word, result.nonterminal, count);
        return result;
    }

    /// Named tokens merge only under a label, because rules may otherwise refer to each by its name.
    std::optional<Symbol> tokenSet(const syntax::Symbol& written, Count count, const syntax::Word* label) {
        std::vector<const syntax::Symbol*> words;
        if (!gatherWords(written, words)) return std::nullopt;
        const auto merges = [&](const syntax::Symbol* word) {
            return word->form == Written::literal || (label && meaningOf(word->word.text).token != absent);
        };
        if (!std::ranges::all_of(words, merges)) return std::nullopt;
        std::set<int> tokens;
        for (const syntax::Symbol* word : words)
            tokens.insert(word->form == Written::literal ? vocabulary_.literal(word->word)
                                                         : meaningOf(word->word.text).token);
        return Symbol{.form = Symbol::Form::tokens,
                      .tokens = {tokens.begin(), tokens.end()},
                      .occurrence = label ? addOccurrence(*label, absent, count) : absent,
                      .where = written.where};
    }

    [[nodiscard]] bool hasUnknownWord(const syntax::Symbol& written) const {
        const Meaning meaning = meaningOf(written.word.text);
        if (written.form == Written::name) return meaning.nonterminal == absent && meaning.token == absent;
        return std::ranges::any_of(written.parts, [&](const auto& part) { return hasUnknownWord(part); });
    }

    void refuseLabel(const syntax::Word& label, Count count, bool isAtFault = true) {
        if (isAtFault)
            problems_.error(label.where, "misplaced",
                            fmt::format("'{}' must name one symbol or a choice of tokens", label.text));
        addOccurrence(label, unresolvedSymbol, count);
    }

    /// A label on a repetition or an option names its item.
    Symbol symbol(const syntax::Symbol& written, Count count, const syntax::Word* label) {
        if (!written.label.text.empty()) {
            if (label) refuseLabel(*label, count);
            label = &written.label;
        }
        if (isMereBrackets(written)) return symbol(written.parts.front(), count, label);
        if (written.form == Written::name) return named(written, count, label);
        if (auto tokens = tokenSet(written, count, label)) return *tokens;
        if (label && isGroup(written)) refuseLabel(*std::exchange(label, nullptr), count, !hasUnknownWord(written));
        const auto [form, least] = shapeOf(written.form);
        Symbol result{.form = form, .where = written.where};
        for (const auto& part : written.parts)
            result.parts.push_back(symbol(part, std::max(count, least), std::exchange(label, nullptr)));
        return result;
    }

    static std::pair<Symbol::Form, Count> shapeOf(Written form) {
        switch (form) {
        case Written::choice: return {Symbol::Form::choice, Count::optional};
        case Written::optional: return {Symbol::Form::optional, Count::optional};
        case Written::star: return {Symbol::Form::star, Count::many};
        case Written::plus: return {Symbol::Form::plus, Count::many};
        case Written::separated: return {Symbol::Form::separated, Count::many};
        default: return {Symbol::Form::sequence, Count::one};
        }
    }

    Resolved& resolved_;
    Spec& spec_;
    Problems& problems_;
    Vocabulary vocabulary_;
    NameIndex nonterminals_{"nonterminal"};
};

} // namespace

void resolveGrammar(Resolved& resolved, Problems& problems) {
    GrammarResolver(resolved, problems).run(*resolved.written);
}

} // namespace ag
