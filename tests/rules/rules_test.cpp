#include "ag/pipeline.hpp"
#include "tests/rules/naive_evaluator.hpp"

#include "compiled_specs.hpp"

#include <agrt/api/check.hpp>
#include <agrt/diagnostics/render.hpp>

#include <gtest/gtest.h>

namespace rules_test {
namespace {

constexpr unsigned programsForEachSpec = 25;

void addValues(const agrt::TreeNode& node, std::vector<std::string>& values) {
    std::string line;
    for (const auto& some : {node.attributes(), node.inputs(), node.chainsOut()})
        for (const agrt::NamedValue& each : some) line += each.value.text() + " ";
    values.push_back(line);
    for (const agrt::TreeNode& child : node.children()) addValues(child, values);
}

/// Gives how many of the programs had no cycle.
int compareWithNaive(const RandomSpec& spec, const agrt::Language& language, unsigned firstProgram, unsigned count) {
    int withoutCycle = 0;
    for (unsigned seed = firstProgram; seed < firstProgram + count && !testing::Test::HasFailure(); ++seed) {
        const RandomProgram program(seed);
        SCOPED_TRACE(program.text);
        const Outcome expected = evaluateNaively(spec, program);
        const agrt::Result result = agrt::check(language, {"program", program.text}, {.tree = true});
        EXPECT_EQ(agrt::render(agrt::check(language, {"program", program.text}).diagnostics()),
                  agrt::render(result.diagnostics()));

        Outcome actual;
        for (const agrt::Diagnostic& each : result.diagnostics()) {
            actual.hasCycle = actual.hasCycle || each.code == "cycle";
            actual.errors.emplace(each.where.span.begin, each.code == "type" ? each.message : each.code);
        }
        EXPECT_EQ(actual.hasCycle, expected.hasCycle) << agrt::render(result.diagnostics());
        if (expected.hasCycle || actual.hasCycle) continue;
        addValues(*result.tree().root(), actual.values);
        EXPECT_EQ(actual.errors, expected.errors);
        EXPECT_EQ(actual.values, expected.values);
        ++withoutCycle;
    }
    return withoutCycle;
}

ag::Analysis analysed(const RandomSpec& spec) { return ag::analyse({"random.ag", spec.text("random")}, {}); }

/// `--gtest_repeat=N` goes on to other seeds.
TEST(RandomRules, MeanTheSameInterpretedAsOverAWholeTree) {
    constexpr unsigned specs = 60;
    static unsigned seed = 0;
    int withoutCycle = 0;
    for (const unsigned end = seed + specs; seed < end && !HasFailure(); ++seed) {
        const RandomSpec spec(seed);
        SCOPED_TRACE("write_random_spec " + std::to_string(seed));
        const ag::Analysis analysis = analysed(spec);
        ASSERT_FALSE(agrt::hasErrors(analysis.diagnostics)) << agrt::render(analysis.diagnostics);
        withoutCycle +=
            compareWithNaive(spec, ag::interpreterOf(analysis), seed * programsForEachSpec, programsForEachSpec);
    }
    EXPECT_GT(withoutCycle, specs * programsForEachSpec / 2);
}

TEST(RandomRules, MeanTheSameCompiled) {
    constexpr unsigned programs = 300;
    for (const auto& [seed, compiled] : std::map<unsigned, const agrt::Language*>{COMPILED_SPECS}) {
        const RandomSpec spec(seed);
        EXPECT_GT(compareWithNaive(spec, *compiled, 0, programs), programs / 4);
        // Even where there is a cycle.
        const ag::interpret::Interpreter interpreted = ag::interpreterOf(analysed(spec));
        for (unsigned each = 0; each < programs; ++each) {
            const agrt::Source program("program", RandomProgram(each).text);
            ASSERT_EQ(agrt::render(agrt::check(*compiled, program).diagnostics()),
                      agrt::render(agrt::check(interpreted, program).diagnostics()));
        }
    }
}

} // namespace
} // namespace rules_test
