#include "ag/testing/run.hpp"

#include "ag/testing/expectations.hpp"
#include "ag/testing/snapshots.hpp"

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

namespace ag::testing {
namespace {

std::string render(const Test& test, const std::vector<Mismatch>& mismatches, agrt::Colour colour) {
    std::string text;
    for (const auto& [where, expected, actual] : mismatches) {
        text += agrt::render(agrt::Diagnostic{where, "test", fmt::format("'{}' failed", test.name)}, colour);
        text += agrt::printable(fmt::format("  expected: {}\n  actual:   {}\n", expected, actual));
    }
    return text;
}

std::optional<Mismatch> unknownStart(const syntax::Word& start, const agrt::Language& language) {
    if (start.text.empty()) return std::nullopt;
    agrt::Spelling spelling(start.text);
    for (const auto& nonterminal : language.nonterminals) {
        if (nonterminal.name == start.text) return std::nullopt;
        spelling.consider(nonterminal.name);
    }
    return Mismatch{start.where, "a nonterminal",
                    fmt::format("the spec has no '{}'{}", start.text, spelling.suggestion())};
}

/// Where a place in one of the preambles is written. Any other place stays as it is.
Location asWritten(const Test& test, const Location& where) {
    // Of two equal preambles, the later is the one that declares a name again.
    const auto preamble = std::find_if(test.preambles.rbegin(), test.preambles.rend(), [&](const Program& each) {
        return where.source != nullptr && where.source->text() == each.text;
    });
    return preamble != test.preambles.rend() ? preamble->locate(where.span) : where;
}

std::vector<std::string> faultsBeforeProgram(const Test& test, const agrt::Result& result, agrt::Colour colour) {
    std::vector<std::string> faults;
    for (agrt::Diagnostic fault : result.diagnostics()) {
        if (fault.where.source == &result.source()) continue;
        fault.severity = agrt::Severity::error;
        fault.message = "the tests that use this fail: " + fault.message;
        fault.where = asWritten(test, fault.where);
        for (agrt::Note& note : fault.notes) note.where = asWritten(test, note.where);
        faults.push_back(agrt::render(fault, colour));
    }
    return faults;
}

Outcome runAsWritten(const Test& test, const agrt::Language& language, const RunOptions& options) {
    Outcome outcome{&test, {}, false, {}};
    if (const auto mismatch = unknownStart(test.start, language)) {
        outcome.failure = render(test, {*mismatch}, options.colour);
        return outcome;
    }
    const bool isFile = !test.file.empty();
    agrt::CheckOptions checkOptions = checkOptionsOf(test);
    checkOptions.tree = needsTree(test);
    const auto result = agrt::check(
        language, isFile ? readSuiteProgram(test.file) : agrt::Source(test.name, test.program.text), checkOptions);
    outcome.sharedFaults = faultsBeforeProgram(test, result, options.colour);
    for (const std::string& fault : outcome.sharedFaults) outcome.failure += fault;
    if (!outcome.passed()) return outcome;
    const auto mismatches = isFile ? judgeSnapshot(test.file, result) : judgeExpectations(test, result);
    outcome.updated =
        !mismatches.empty() && isFile && options.update && !test.ofBase && updateSnapshot(test.file, result);
    if (!outcome.updated) outcome.failure = render(test, mismatches, options.colour);
    return outcome;
}

} // namespace

agrt::CheckOptions checkOptionsOf(const Test& test) {
    agrt::CheckOptions options{.start = test.start.text};
    for (const Program& preamble : test.preambles) options.preambles.push_back(preamble.text);
    return options;
}

Outcome runTest(const Test& test, const agrt::Language& language, const RunOptions& options) {
    Outcome outcome;
    try {
        outcome = runAsWritten(test, language, options);
    } catch (const agrt::UnreadableFile& error) {
        return {&test, render(test, {{test.where, "a file of text", error.what()}}, options.colour), false, {}};
    }
    if (!test.changedAt) return outcome;
    const Mismatch unchanged{*test.changedAt, "this test of the base fails", "it still passes"};
    return {&test, outcome.passed() ? render(test, {unchanged}, options.colour) : "", false, {}};
}

Outcome runCounting(const Test& test, const interpret::Interpreter& language, const RunOptions& options) {
    interpret::Experiment experiment;
    Outcome outcome = runTest(test, language.with(experiment), options);
    if (!test.changedAt) outcome.probes = std::move(experiment.probes);
    return outcome;
}

} // namespace ag::testing
