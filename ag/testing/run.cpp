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

Outcome runAsWritten(const Test& test, const agrt::Language& language, const RunOptions& options) {
    Outcome outcome{&test, {}, false, {}};
    if (const auto mismatch = unknownStart(test.start, language)) {
        outcome.failure = render(test, {*mismatch}, options.colour);
        return outcome;
    }
    const bool isFile = !test.file.empty();
    const auto result =
        agrt::check(language, isFile ? agrt::Source::read(test.file) : agrt::Source(test.name, test.program.text),
                    {.start = test.start.text,
                     .preambles = test.preambles,
                     .tree = needsTree(test),
                     .mutant = options.mutant,
                     .probes = &outcome.probes});
    const auto mismatches = isFile ? judgeSnapshot(test.file, result) : judgeExpectations(test, result);
    outcome.updated =
        !mismatches.empty() && isFile && options.update && !test.ofBase && updateSnapshot(test.file, result);
    if (!outcome.updated) outcome.failure = render(test, mismatches, options.colour);
    return outcome;
}

} // namespace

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

} // namespace ag::testing
