#include "ag/pipeline.hpp"

#include "ag/emit/emit.hpp"
#include "ag/resolve/sizes.hpp"
#include "ag/sorts/check_sorts.hpp"

#include <agrt/diagnostics/render.hpp>

namespace ag {

namespace {

void runStages(Analysis& analysis) {
    agrt::Diagnostics& diagnostics = analysis.diagnostics;
    Resolved resolved = resolve(analysis.composed.spec, diagnostics);
    const bool grammarIsSound = resolved.grammarIsSound;
    analysis.spec = checkSorts(std::move(resolved), diagnostics);
    if (!agrt::hasErrors(diagnostics)) {
        analysis.schedule = schedule::scheduleRules(analysis.spec, diagnostics);
        analysis.plan = plan::planParser(analysis.spec, schedule::sharableItems(analysis.schedule), diagnostics);
    } else if (grammarIsSound) {
        // The plan is of no use, but the grammar's own faults belong in the same run.
        plan::planParser(analysis.spec, std::vector(analysis.spec.productions.size(), -1), diagnostics);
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
    analysis.schedule = schedule::scheduleRules(analysis.spec, alreadyReported);
    analysis.plan = plan::planParser(analysis.spec, schedule::sharableItems(analysis.schedule), alreadyReported);
}

std::string describeSchedule(const Analysis& analysis) { return schedule::describe(analysis.spec, analysis.schedule); }

Generated generate(const Analysis& analysis) {
    return emit::emitChecker(analysis.spec, analysis.automaton, analysis.schedule, analysis.plan);
}

} // namespace ag
