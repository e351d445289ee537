#pragma once

#include "ag/lexer/automaton.hpp"
#include "ag/model/spec.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag {

/// Compiles the spec's tokens and skips. If it reports an error, the automaton must not be used.
lexer::Automaton buildLexer(const Spec& spec, agrt::Diagnostics& diagnostics);

} // namespace ag
