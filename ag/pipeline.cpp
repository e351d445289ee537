#include "ag/pipeline.hpp"

#include "ag/emit/emit.hpp"
#include "ag/resolve/sizes.hpp"
#include "ag/sorts/check_sorts.hpp"
#include "ag/views/header.hpp"

#include <agrt/diagnostics/render.hpp>

namespace ag {

namespace {

void scheduleAndPlan(Analysis& analysis, agrt::Diagnostics& diagnostics) {
    const Spec& spec = analysis.spec;
    analysis.schedule = schedule::scheduleRules(spec, diagnostics);
    analysis.plan = grammar::planParser(spec, schedule::sharableItems(analysis.schedule), diagnostics);
    analysis.exact.reset();
    if (agrt::hasErrors(diagnostics)) return;

    // What the author wrote has been judged. If it cannot be run this way too, a cycle stands as it was met.
    agrt::Diagnostics obstacles;
    auto exact = schedule::scheduleExactly(spec, analysis.schedule, obstacles);
    if (!exact) return;
    grammar::Plan plan = grammar::planParser(spec, schedule::sharableItems(*exact), obstacles);
    if (!agrt::hasErrors(obstacles)) analysis.exact.emplace(std::move(*exact), std::move(plan));
}

void runStages(Analysis& analysis) {
    agrt::Diagnostics& diagnostics = analysis.diagnostics;
    Resolved resolved = resolve(analysis.composed.spec, diagnostics);
    const bool grammarIsSound = resolved.grammarIsSound;
    analysis.spec = checkSorts(std::move(resolved), diagnostics);
    if (!agrt::hasErrors(diagnostics)) {
        scheduleAndPlan(analysis, diagnostics);
    } else if (grammarIsSound) {
        // The plan is of no use, but the grammar's own faults belong in the same run.
        grammar::planParser(analysis.spec, std::vector(analysis.spec.productions.size(), -1), diagnostics);
    }
    analysis.automaton = buildLexer(analysis.spec, diagnostics);
}

} // namespace

Analysis analyse(agrt::Source source, const std::vector<std::filesystem::path>& libraryFolders) {
    Analysis analysis;
    analysis.composed = composeSpec(std::move(source), libraryFolders, analysis.diagnostics);
    if (!agrt::hasErrors(analysis.diagnostics)) checkSizes(analysis.composed.spec, analysis.diagnostics);
    if (!agrt::hasErrors(analysis.diagnostics)) runStages(analysis);
    agrt::sortInSourceOrder(analysis.diagnostics);
    return analysis;
}

void reschedule(Analysis& analysis) {
    agrt::Diagnostics alreadyReported;
    scheduleAndPlan(analysis, alreadyReported);
}

std::string describeSchedule(const Analysis& analysis) {
    return schedule::describe(analysis.spec, analysis.schedule, analysis.exact ? &analysis.exact->first : nullptr);
}

lower::Program programOf(const Analysis& analysis) {
    std::vector<lower::Strategy> strategies{{analysis.schedule, analysis.plan}};
    if (analysis.exact) strategies.push_back({analysis.exact->first, analysis.exact->second});
    return lower::lower(analysis.spec, analysis.automaton, strategies);
}

interpret::Interpreter interpreterOf(const Analysis& analysis) { return interpret::Interpreter(programOf(analysis)); }

Generated generate(const Analysis& analysis) {
    Generated generated =
        emit::emitChecker(programOf(analysis), std::filesystem::path(analysis.spec.source->name()).stem());
    generated.views = emit::bannerOf(analysis.spec.name) + views::printHeader(views::planHeader(analysis.spec));
    return generated;
}

} // namespace ag
