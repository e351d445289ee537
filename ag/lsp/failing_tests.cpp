#include "ag/lsp/failing_tests.hpp"

#include "ag/codes.hpp"
#include "ag/testing/collect.hpp"
#include "ag/testing/instrument.hpp"
#include "ag/testing/run.hpp"

#include <fmt/format.h>

namespace ag::lsp {
namespace {

void runTests(const std::vector<testing::Test>& tests, const interpret::Interpreter& language,
              agrt::Diagnostics& diagnostics) {
    const auto deadline = std::chrono::steady_clock::now() + maxTestTimeInEditor;
    for (const testing::Test& test : tests) {
        const auto stopAt = [&](const std::string& limit) {
            diagnostics.push_back(
                {test.where,
                 SpecCode("limit"),
                 fmt::format("the tests stop at '{}', past the limit of {}; 'agc test' runs all", test.name, limit),
                 {},
                 agrt::Severity::warning});
        };
        if (std::chrono::steady_clock::now() > deadline)
            return stopAt(fmt::format("{} seconds", maxTestTimeInEditor.count()));
        try {
            interpret::Experiment experiment{.maxProbes = maxStepsInEditor};
            if (const auto cause = runTest(test, language.with(experiment)).cause)
                diagnostics.push_back(
                    {cause->where, SpecCode("test"),
                     fmt::format("'{}' failed\nexpected: {}\nactual: {}", test.name, cause->expected, cause->actual)});
        } catch (const interpret::Experiment::Endless&) {
            return stopAt(fmt::format("{} steps", maxStepsInEditor));
        }
    }
}

/// A test file may not be open, and then nothing in sight would show its failures.
void summarise(agrt::Diagnostics& diagnostics, const Location& where) {
    constexpr std::size_t maxNotes = 20;
    std::vector<agrt::Note> notes;
    for (const agrt::Diagnostic& each : diagnostics)
        if (each.severity == agrt::Severity::error && each.where.source->name() != where.source->name())
            notes.push_back({each.where, each.message});
    if (notes.empty()) return;
    const std::string message =
        fmt::format("the tests in other files have {} failure{}", notes.size(), notes.size() == 1 ? "" : "s");
    notes.resize(std::min(notes.size(), maxNotes));
    diagnostics.insert(diagnostics.begin(), {where, SpecCode("test"), message, std::move(notes)});
}

} // namespace

FailingTests findFailingTests(Analysis& analysis, const agrt::Source& edited,
                              const std::vector<std::filesystem::path>& libraryFolders) {
    FailingTests found;
    const agrt::Source& spec = *analysis.composed.sources.front();
    try {
        found.tests =
            testing::collectTests(spec.name(), libraryFolders, found.diagnostics, {&edited, maxSuiteFilesInEditor});
    } catch (const std::runtime_error& error) {
        found.diagnostics = {
            {{&edited, {}}, SpecCode("test"), fmt::format("the tests cannot be read: {}", error.what())}};
    }
    if (!agrt::hasErrors(found.diagnostics) && !found.tests.tests.empty()) {
        // The probes of coverage count the steps.
        testing::instrument(analysis.spec, {true, false, nullptr});
        reschedule(analysis);
        runTests(found.tests.tests, interpreterOf(analysis), found.diagnostics);
    }
    if (edited.name() == spec.name())
        summarise(found.diagnostics, {&edited, analysis.composed.spec.language.where.span});
    else
        std::erase_if(found.diagnostics, [&](const auto& each) { return each.where.source->name() != edited.name(); });
    return found;
}

} // namespace ag::lsp
