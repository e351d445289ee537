#pragma once

#include "ag/lexer/automaton.hpp"
#include "ag/model/spec.hpp"

namespace ag::lexer {

/// Each state of the scanner with what it matches, and under it the bytes that go on with that match.
std::string dump(const Spec& spec, const Automaton& automaton);

} // namespace ag::lexer
