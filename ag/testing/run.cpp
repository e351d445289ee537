#include "ag/testing/run.hpp"

#include "ag/codes.hpp"
#include "ag/testing/expectations.hpp"
#include "ag/testing/snapshots.hpp"

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

namespace ag::testing {
namespace {

Outcome outcomeOf(const Test& test, const std::vector<Mismatch>& mismatches, agrt::Colour colour) {
    Outcome outcome{&test, {}, false, {}};
    for (const auto& [where, expected, actual] : mismatches) {
        outcome.failure +=
            agrt::render(agrt::Diagnostic{where, SpecCode("test"), fmt::format("'{}' failed", test.name)}, colour);
        outcome.failure += agrt::printable(fmt::format("  expected: {}\n  actual:   {}\n", expected, actual));
    }
    if (!mismatches.empty()) outcome.cause = mismatches.front();
    // The source of a suite's program is gone once its test has run.
    if (outcome.cause && !test.file.empty()) outcome.cause->where = test.where;
    return outcome;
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

Outcome judgeWhatPrecedes(const Test& test, const agrt::Result& result, agrt::Colour colour) {
    Outcome outcome{&test, {}, false, {}};
    const std::vector<std::string> files = result.files();
    for (agrt::Diagnostic fault : result.diagnostics()) {
        if (std::ranges::binary_search(files, fault.where.source->name())) continue;
        if (!outcome.cause) outcome.cause = {test.where, "no diagnostic in a preamble or prelude", fault.message};
        fault.severity = agrt::Severity::error;
        fault.message = "the tests that use this fail: " + fault.message;
        fault.fixes.clear();
        forEachPlace(fault, [&](Location& where) { where = asWritten(test, where); });
        outcome.failure += outcome.sharedFaults.emplace_back(agrt::render(fault, colour));
    }
    return outcome;
}

Outcome runAsWritten(const Test& test, const agrt::Language& language, const RunOptions& options) {
    if (const auto mismatch = unknownStart(test.start, language)) return outcomeOf(test, {*mismatch}, options.colour);
    const bool isFile = !test.file.empty();
    agrt::CheckOptions checkOptions = checkOptionsOf(test, options.host);
    checkOptions.tree = needsTree(test);
    if (isFile && language.loadsFiles && !checkOptions.loader)
        checkOptions.loader = agrt::filesInFolders({(test.file.parent_path() / ".").string()});
    const auto result = isFile ? agrt::check(language, readSuiteProgram(test.file), checkOptions)
                               : checkProgram(language, test, checkOptions);
    Outcome outcome = judgeWhatPrecedes(test, result, options.colour);
    if (!outcome.passed()) return outcome;
    const auto mismatches = isFile ? judgeSnapshot(test.file, result) : judgeExpectations(test, result);
    outcome.updated =
        !mismatches.empty() && isFile && options.update && !test.ofBase && updateSnapshot(test.file, result);
    return outcome.updated ? outcome : outcomeOf(test, mismatches, options.colour);
}

} // namespace

agrt::CheckOptions checkOptionsOf(const Test& test, agrt::CheckOptions options) {
    if (!test.start.text.empty()) options.start = test.start.text;
    for (const Program& preamble : test.preambles) options.preambles.push_back(preamble.text);
    return options;
}

agrt::Result checkProgram(const agrt::Language& language, const Test& test, agrt::CheckOptions options) {
    const bool isAlone = test.files.empty() && !test.together;
    const agrt::Source own(isAlone && !language.loadsFiles ? test.name : std::string(programPath),
                           std::string(ownText(test)));
    if (isAlone) return agrt::check(language, own, options);
    std::map<std::string, std::string> texts;
    for (const auto& [path, extent] : test.files) texts[path] = test.program.text.substr(extent.begin, extent.size());
    std::vector sources{own};
    if (test.together)
        for (const auto& [path, text] : texts) sources.emplace_back(path, text);
    options.loader = agrt::filesInMemory(texts);
    options.together = test.together;
    return agrt::checkSources(language, sources, options);
}

Outcome runTest(const Test& test, const agrt::Language& language, const RunOptions& options) {
    Outcome outcome;
    try {
        outcome = runAsWritten(test, language, options);
    } catch (const agrt::UnreadableFile& error) {
        return outcomeOf(test, {{test.where, "a file of text", error.what()}}, options.colour);
    }
    if (!test.changedAt) return outcome;
    const Mismatch unchanged{*test.changedAt, "this test of the base fails", "it still passes"};
    return outcomeOf(test, outcome.passed() ? std::vector{unchanged} : std::vector<Mismatch>{}, options.colour);
}

Outcome runCounting(const Test& test, const interpret::Interpreter& language, const RunOptions& options) {
    interpret::Experiment experiment;
    Outcome outcome = runTest(test, language.with(experiment), options);
    if (!test.changedAt) outcome.probes = std::move(experiment.probes);
    return outcome;
}

} // namespace ag::testing
