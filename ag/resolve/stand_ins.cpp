#include "ag/resolve/stand_ins.hpp"

#include <set>

namespace ag {
namespace {

Symbol anyOf(const std::set<int>& tokens, const Location& where) {
    return {.form = Symbol::Form::tokens, .tokens = {tokens.begin(), tokens.end()}, .where = where};
}

class StandIns {
public:
    explicit StandIns(Spec& spec) : spec_(spec), standIns_(spec.tokens.size()) {
        for (int kind = 0; kind < std::ssize(spec.tokens); ++kind)
            if (spec.tokens[kind].standsFor != absent) standIns_[spec.tokens[kind].standsFor].push_back(kind);
    }

    /// No piece of a token is taken for an operator, where it would have the wrong precedence.
    void admit(Symbol& symbol, bool isOperator) {
        for (Symbol& part : symbol.parts) admit(part, isOperator);
        if (symbol.form != Symbol::Form::tokens) return;
        const std::vector<int> written = symbol.tokens;
        std::set<int> tokens;
        for (const int kind : written) {
            const Token& token = spec_.tokens[kind];
            tokens.insert(token.members.begin(), token.members.end());
            if (token.members.empty()) tokens.insert(kind);
            if (token.form != Token::Form::literal || (!isOperator && written.size() == 1))
                tokens.insert(standIns_[kind].begin(), standIns_[kind].end());
        }
        symbol.tokens.assign(tokens.begin(), tokens.end());
        if (symbol.occurrence != absent)
            for (const int kind : tokens) giveName(spec_.tokens[kind]);
        addLaterPieces(symbol, written);
    }

private:
    void giveName(Token& token) const {
        const bool isSoft = token.standsFor != absent && spec_.tokens[token.standsFor].form == Token::Form::pattern;
        if (token.form == Token::Form::literal && isSoft)
            token.naming.letters = spec_.tokens[token.standsFor].naming.letters;
        else if (!token.laterPieces.empty() || (spec_.scanning.ignoresCase && isKeyword(token)))
            token.naming.word = token.name;
        token.isName |= !token.naming.isPlain();
    }

    void addLaterPieces(Symbol& symbol, const std::vector<int>& written) const {
        std::vector<Symbol> later;
        std::set<int> all;
        for (const int kind : written) {
            for (const int piece : spec_.tokens[kind].laterPieces) {
                later.push_back(anyOf({piece}, symbol.where));
                all.insert(piece);
            }
        }
        if (later.empty()) return;
        const Location where = symbol.where;
        if (written.size() > 1) later = {{.form = Symbol::Form::star, .parts = {anyOf(all, where)}, .where = where}};
        later.insert(later.begin(), std::move(symbol));
        symbol = {.form = Symbol::Form::sequence, .parts = std::move(later), .where = where};
    }

    Spec& spec_;
    std::vector<std::vector<int>> standIns_;
};

} // namespace

void admitStandIns(Spec& spec) {
    StandIns standIns(spec);
    for (Production& production : spec.productions)
        for (std::size_t item = 0; item < production.items.size(); ++item)
            standIns.admit(production.items[item],
                           item == 1 && production.items[0].nonterminal == production.nonterminal);
}

} // namespace ag
