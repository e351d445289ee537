#include "ag/lower/moves.hpp"

#include <algorithm>

namespace ag::lower {

namespace {

/// Moves that consume more come first, and the state in which a symbol ends is the newest.
class MoveBuilder {
public:
    using State = std::uint16_t;

    std::vector<agrt::Move> moves;

    State link(const std::vector<Symbol>& sequence, State from) {
        for (const Symbol& symbol : sequence) from = link(symbol, from);
        return from;
    }

private:
    State link(const Symbol& symbol, State from) {
        using Form = Symbol::Form;
        std::vector<State> ends;
        switch (symbol.form) {
        case Form::tokens: return consume(symbol.tokens, symbol.occurrence, from);
        case Form::nonterminal: return consume({agrt::Move::child}, symbol.occurrence, from);
        case Form::sequence: return link(symbol.parts, from);
        case Form::choice:
            for (const Symbol& part : symbol.parts) ends.push_back(link(part, from));
            return join(ends);
        case Form::optional: return join({link(symbol.parts.front(), from), from});
        default: {
            const State loop = join({from});
            const State end = link(symbol.parts.front(), loop);
            moves.push_back({symbol.form == Form::separated ? link(symbol.parts.back(), end) : end, loop});
            return symbol.form == Form::star ? join({end, from}) : join({end});
        }
        }
    }

    State consume(const std::vector<int>& tokens, int occurrence, State from) {
        ++newest_;
        for (const int token : tokens)
            moves.push_back({from, newest_, static_cast<std::uint16_t>(token), static_cast<std::int16_t>(occurrence)});
        return newest_;
    }

    State join(const std::vector<State>& ends) {
        ++newest_;
        for (const State end : ends) moves.push_back({end, newest_});
        return newest_;
    }

    State newest_ = 0;
};

} // namespace

std::vector<agrt::Move> movesOf(const Production& production) {
    if (std::ranges::count(production.occurrences, absent, &Occurrence::nonterminal) == 0) return {};
    MoveBuilder builder;
    builder.link(production.items, 0);
    return builder.moves;
}

} // namespace ag::lower
