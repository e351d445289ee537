#pragma once

#include "ag/lexer/rules.hpp"

namespace ag::lexer {

/// Writes what the automaton is to know of tokens once they are matched: their names, their pieces and the layout.
/// Throws TooLarge.
void addTraits(const Spec& spec, const Rules& collected, Automaton& automaton);

} // namespace ag::lexer
