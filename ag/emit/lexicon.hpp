#pragma once

#include "ag/lexer/automaton.hpp"

namespace ag::emit {

/// C++ that defines `constexpr agrt::Lexicon lexicon` and its arrays, whose names all begin with `lexicon`.
/// It needs <agrt/lex/lexicon.hpp>.
std::string lexiconTables(const lexer::Automaton& automaton);

} // namespace ag::emit
