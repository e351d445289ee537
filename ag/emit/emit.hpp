#pragma once

#include "ag/emit/generated.hpp"
#include "ag/grammar/plan.hpp"
#include "ag/lexer/automaton.hpp"
#include "ag/schedule/schedule.hpp"

namespace ag::emit {

/// The same spec gives the same text, wherever it lies.
Generated emitChecker(const Spec& spec, const lexer::Automaton& automaton, const schedule::Schedule& schedule,
                      const plan::Plan& plan);

} // namespace ag::emit
