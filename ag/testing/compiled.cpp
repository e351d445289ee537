#include "ag/testing/compiled.hpp"

#include "ag/testing/collect.hpp"
#include "ag/toolchain/compiler.hpp"
#include "ag/toolchain/failure.hpp"

#include <agrt/cli/program.hpp>

#include <fmt/format.h>

namespace ag::testing {
namespace {

constexpr std::string_view mainOfTests = R"(namespace agrt {{ struct Language; }}
namespace {0}_checker {{ const agrt::Language& language(); }}
namespace ag::testing {{ int compiledTestsMain(const agrt::Language&, int, char**); }}
int main(int argc, char** argv) {{ return ag::testing::compiledTestsMain({0}_checker::language(), argc, argv); }}
)";

Words wordsOf(const Job& job) {
    return {job.spec, job.specLibrary, job.filter, job.only, job.junit, job.update ? "update" : ""};
}

Job jobOf(const Words& words) {
    return {words.at(0), words.at(1), words.at(2), words.at(3), words.at(4), !words.at(5).empty()};
}

} // namespace

int testCompiled(Generated checker, std::string_view language, const Job& job) {
    checker.main = fmt::format(mainOfTests, language);
    const int status = buildAndRun(checker, wordsOf(job));
    if (status > agrt::exitTrouble)
        throw ToolchainFailure(fmt::format("the compiled checker ended with status {}", status));
    return status;
}

int compiledTestsMain(const agrt::Language& language, int argc, char** argv) {
    return agrt::runGuarded("agc", [&] {
        const Job job = jobOf({argv + 1, argv + argc});
        agrt::Diagnostics diagnostics;
        Tests tests = collectTests(job.spec, {job.specLibrary}, diagnostics);
        stopAtErrors(diagnostics);
        selectTests(job, tests);
        std::vector<Outcome> outcomes;
        for (const Test& test : tests.tests) outcomes.push_back(runTest(test, language, runOptionsOf(job)));
        return reportOutcomes(job, language.name, outcomes) ? agrt::exitClean : agrt::exitErrors;
    });
}

} // namespace ag::testing
