#include "ag/lexer/traits.hpp"

#include "ag/lexer/pattern_steps.hpp"

#include <utf8proc.h>

#include <utility>

namespace ag::lexer {
namespace {

using agrt::TokenKind;
using agrt::TokenTraits;

std::vector<agrt::CaseChange> allCaseChanges() {
    std::vector<agrt::CaseChange> changes;
    constexpr utf8proc_int32_t endOfCasedLetters = 0x20000;
    for (utf8proc_int32_t code = 0x80; code < endOfCasedLetters; ++code) {
        const agrt::CaseChange change{static_cast<char32_t>(code), static_cast<char32_t>(utf8proc_tolower(code)),
                                      static_cast<char32_t>(utf8proc_toupper(code))};
        if (change.lower != change.letter || change.upper != change.letter) changes.push_back(change);
    }
    return changes;
}

void addNaming(const TokenNaming& written, TokenKind kind, const Rules& collected, Automaton& automaton) {
    agrt::Naming naming{written.letters};
    if (!written.word.empty()) {
        if (automaton.words.empty()) automaton.words.emplace_back(); // Word 0 is none.
        naming.word = static_cast<std::uint32_t>(automaton.words.size());
        automaton.words.push_back(written.word);
    }
    Regex whole = Regex::choice({});
    int first = absent;
    for (int index = 0; index < std::ssize(collected.rules); ++index) {
        const Rule& rule = collected.rules[index];
        if (rule.match.form != agrt::Match::token || rule.match.kind != kind) continue;
        if (first == absent) first = index;
        if (rule.first == first) whole.parts.push_back(collected.regexes[index]);
    }
    if (!written.group.empty() && first != absent) {
        naming.pattern = addSteps(whole, namedGroups(collected.rules[first].groups, automaton), first, automaton);
        naming.group =
            static_cast<agrt::GroupId>(std::ranges::find(automaton.groups, written.group) - automaton.groups.begin());
    }
    if (written.letters != agrt::Naming::Case::kept && !whole.isAscii() && automaton.caseChanges.empty())
        automaton.caseChanges = allCaseChanges();
    automaton.namings.push_back(naming);
    automaton.traits[kind].naming = static_cast<std::uint16_t>(automaton.namings.size());
}

void addBrackets(const std::vector<int>& pairs, std::int8_t TokenTraits::*direction, std::vector<TokenTraits>& traits) {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        traits[pairs[i]].*direction = i % 2 == 0 ? 1 : -1;
        traits[pairs[i]].partner = static_cast<TokenKind>(pairs[i ^ 1U]);
    }
}

/// Finds the nonterminals that can end in a token of the layout.
class LineEndings {
public:
    explicit LineEndings(const Spec& spec) : lines_(spec.scanning.layout.tokens), known_(spec.nonterminals.size()) {
        for (bool hasGrown = true; std::exchange(hasGrown, false);) {
            // Most nonterminals use later ones.
            for (auto production = spec.productions.rbegin(); production != spec.productions.rend(); ++production) {
                Ending& known = known_[production->nonterminal];
                const Ending both = either(known, of(production->items));
                hasGrown |= std::exchange(known, both) != both;
            }
        }
    }

    [[nodiscard]] bool endsLine(std::size_t nonterminal) const { return known_[nonterminal].endsLine; }

private:
    struct Ending {
        bool endsLine = false;
        bool isEmpty = false;
        friend bool operator==(Ending, Ending) = default;
    };

    static Ending either(Ending a, Ending b) { return {a.endsLine || b.endsLine, a.isEmpty || b.isEmpty}; }

    [[nodiscard]] Ending of(std::span<const Symbol> sequence) const {
        Ending result{false, true};
        for (const Symbol& symbol : sequence) {
            const Ending last = of(symbol);
            result = {last.endsLine || (last.isEmpty && result.endsLine), last.isEmpty && result.isEmpty};
        }
        return result;
    }

    [[nodiscard]] Ending of(const Symbol& symbol) const {
        Ending result;
        switch (symbol.form) {
        case Symbol::Form::tokens:
            return {std::ranges::any_of(symbol.tokens, [&](int token) { return lines_.include(token); }), false};
        case Symbol::Form::nonterminal: return symbol.nonterminal >= 0 ? known_[symbol.nonterminal] : result;
        case Symbol::Form::choice:
            for (const Symbol& part : symbol.parts) result = either(result, of(part));
            return result;
        case Symbol::Form::optional:
        case Symbol::Form::star: return either({false, true}, of(symbol.parts));
        case Symbol::Form::separated:
            result = of(symbol.parts.front());
            return result.isEmpty ? either(result, of(symbol.parts)) : result;
        default: return of(symbol.parts);
        }
    }

    agrt::LineTokens lines_;
    std::vector<Ending> known_;
};

void addLayout(const Spec& spec, Automaton& automaton) {
    const LineRules& layout = spec.scanning.layout;
    automaton.lines = layout.tokens;
    for (int kind = 0; kind < std::ssize(spec.tokens); ++kind) {
        const auto isAmong = [&](const std::vector<int>& tokens) {
            return std::ranges::count(tokens, kind) + std::ranges::count(tokens, spec.tokens[kind].standsFor) != 0;
        };
        automaton.traits[kind].endsLine = layout.after.empty() ? kind != layout.tokens.end : isAmong(layout.after);
        automaton.traits[kind].continuesLine = isAmong(layout.unless);
    }
    addBrackets(layout.outside, &TokenTraits::nesting, automaton.traits);
    addBrackets(layout.inside, &TokenTraits::resuming, automaton.traits);
    const LineEndings endings(spec);
    for (std::size_t index = 0; index < spec.nonterminals.size(); ++index)
        if (!endings.endsLine(index)) automaton.withinLine.push_back(static_cast<std::uint16_t>(index));
}

} // namespace

void addTraits(const Spec& spec, const Rules& collected, Automaton& automaton) {
    automaton.traits.resize(spec.tokens.size());
    for (TokenKind kind = 0; const Token& token : spec.tokens) {
        if (token.standsFor != absent) automaton.traits[kind].standsFor = static_cast<TokenKind>(token.standsFor);
        if (token.pieceOf != absent) {
            automaton.traits[kind].piece = token.name.front();
            automaton.traits[kind].pieceOf = static_cast<TokenKind>(token.pieceOf);
        }
        if (!token.naming.isPlain()) addNaming(token.naming, kind, collected, automaton);
        ++kind;
    }
    if (spec.scanning.layout.tokens.exist())
        addLayout(spec, automaton);
    else if (std::ranges::count(automaton.traits, TokenTraits{}) == std::ssize(automaton.traits))
        automaton.traits.clear();
}

} // namespace ag::lexer
