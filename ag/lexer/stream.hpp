#pragma once

#include "ag/lexer/automaton.hpp"
#include "ag/lexer/dfa.hpp"

namespace ag::lexer {

/// Turns a DFA for one match into the scanner's, which runs on from each match into the next (see agrt::Lexicon).
/// `matches` has an item for each state of `dfa`. Fills in the automaton's DFA, given its comments, and gives the state
/// that starts each mode.
std::vector<agrt::LexState> joinMatches(const Dfa& dfa, std::span<const agrt::Match> matches, Automaton& automaton);

} // namespace ag::lexer
