#pragma once

#include "ag/lexer/dfa.hpp"
#include "ag/lexer/rules.hpp"

#include <map>

namespace ag::lexer {

/// Of the rules that a state accepts, those that can win there: all up to the first that has no guard.
std::span<const int> contenders(const std::vector<Rule>& rules, std::span<const int> accepted);

/// Says what each state matches, and writes the automaton's rules and choices for those that are special.
class SpecialMatches {
public:
    SpecialMatches(const Rules& collected, Automaton& automaton) : collected_(collected), automaton_(automaton) {}

    /// Throws TooLarge.
    std::vector<agrt::Match> matchesOf(const Dfa& dfa);
    /// Takes the state that starts each mode.
    void setModes(std::span<const agrt::LexState> starts);

private:
    agrt::Match matchOf(std::span<const int> accepted);
    std::uint16_t indexOf(int rule);
    agrt::LexRule translate(int index);

    const Rules& collected_;
    Automaton& automaton_;
    std::map<std::vector<int>, agrt::Match> choices_;
    std::map<int, std::uint16_t> indices_;
};

} // namespace ag::lexer
