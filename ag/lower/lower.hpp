#pragma once

#include "ag/grammar/plan.hpp"
#include "ag/lexer/automaton.hpp"
#include "ag/lower/program.hpp"
#include "ag/schedule/schedule.hpp"

namespace ag::lower {

struct Strategy {
    const schedule::Schedule& schedule;
    const grammar::Plan& plan;
};

/// Makes a checker for each strategy. The program refers to none of the arguments.
Program lower(const Spec& spec, const lexer::Automaton& automaton, std::span<const Strategy> strategies);

/// The text of `agc check --dump program`.
std::string dump(const Program& program);

} // namespace ag::lower
