#pragma once

#include "ag/compose/compose.hpp"
#include "ag/emit/generated.hpp"
#include "ag/grammar/plan.hpp"
#include "ag/interpret/interpreter.hpp"
#include "ag/lexer/lexer.hpp"
#include "ag/lower/lower.hpp"
#include "ag/schedule/schedule.hpp"

#include <filesystem>

namespace ag {

/// What the stages found out about a spec. The diagnostics point into `composed.sources`.
struct Analysis {
    Composed composed;
    Spec spec;
    lexer::Automaton automaton;
    schedule::Schedule schedule;
    grammar::Plan plan;
    /// The same for checking a program again after a cycle, if that can give another verdict.
    std::optional<std::pair<schedule::Schedule, grammar::Plan>> exact;
    agrt::Diagnostics diagnostics; ///< In source order. With errors, only `composed.sources` is of use besides.
};

Analysis analyse(agrt::Source source, const std::vector<std::filesystem::path>& libraryFolders);

/// Schedules and plans again, after a change to `analysis.spec` such as instrumenting it.
void reschedule(Analysis& analysis);

/// The text of `agc check --schedule`.
std::string describeSchedule(const Analysis& analysis);

// For these, the analysis must have no errors. What they give does not refer to it.
lower::Program programOf(const Analysis& analysis);
interpret::Interpreter interpreterOf(const Analysis& analysis);
Generated generate(const Analysis& analysis);

} // namespace ag
