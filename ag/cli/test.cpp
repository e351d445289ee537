#include "ag/cli/commands.hpp"
#include "ag/cli/output.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/testing/collect.hpp"
#include "ag/testing/coverage.hpp"
#include "ag/testing/junit.hpp"
#include "ag/testing/mutation.hpp"
#include "ag/toolchain/output_files.hpp"

#include <agrt/diagnostics/excerpt.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <set>

namespace ag::cli {
namespace {

using testing::Coverage, testing::Instruments, testing::MutationReport, testing::Outcome, testing::Test, testing::Tests;

struct Request {
    std::string spec, filter, only, junit, lcov;
    bool list = false, update = false, coverage = false, mutate = false, withImports = false;
    double failUnder = 0;
};

Request parseRequest(agrt::Usage usage, agrt::Arguments arguments) {
    Request request;
    usage.options = {
        specArgument(request.spec),
        {"--filter", &request.filter, "Run the tests whose names hold this; * stands for any text", "PATTERN"},
        {"--only", &request.only, "Run the test with exactly this name", "NAME"},
        {"--list", &request.list, "Print the names of the tests instead of running them"},
        {"--junit", &request.junit, "Also write the results as JUnit XML", "FILE"},
        {"--update", &request.update, "Rewrite the snapshots that differ, but never a verdict"},
        {"--coverage", &request.coverage, "List the rules that no test reaches"},
        {"--lcov", &request.lcov, "Also write the coverage for lcov", "FILE"},
        {"--fail-under", &request.failUnder, "Fail if the coverage is lower", "PERCENT"},
        {"--mutate", &request.mutate, "Break the rules one at a time, and list what no test notices"},
        {"--with-imports", &request.withImports, "Cover and mutate the rules of imported specs too"},
    };
    agrt::parseOptions(usage, arguments);
    if (!(request.failUnder >= 0 && request.failUnder <= 100)) throw std::runtime_error("--fail-under takes 0 to 100");
    if (request.spec.ends_with(".test.ag"))
        throw std::runtime_error(request.spec + " holds tests; name the spec that they are for");
    requireDistinct({request.junit, request.lcov});
    request.coverage = request.coverage || !request.lcov.empty() || request.failUnder > 0;
    return request;
}

Tests selectTests(const Request& request) {
    Tests all = readTestsOf(request.spec);
    std::vector<std::string> inputs{request.spec};
    for (const Test& test : all.tests) inputs.push_back(test.file);
    refuseToOverwrite(request.junit, Output::junit, inputs);
    refuseToOverwrite(request.lcov, Output::lcov, inputs);
    const auto passedOver = std::erase_if(all.tests, [&](const Test& test) {
        return !testing::matchesFilter(test.name, request.filter) ||
               (!request.only.empty() && test.name != request.only);
    });
    if (!all.tests.empty()) return all;
    agrt::printError(passedOver > 0 ? fmt::format("agc: error: none of the {} tests has such a name\n", passedOver)
                                    : fmt::format("agc: error: {} has no tests\n", agrt::printable(request.spec)));
    throw agrt::Exit{agrt::exitErrors};
}

/// Each of these prints its part of the results, and says whether all is well.
bool reportOutcomes(const Request& request, const agrt::Language& language, const std::vector<Outcome>& outcomes) {
    std::set<std::string_view> shown;
    for (const auto& outcome : outcomes) {
        if (outcome.sharedFaults.empty()) agrt::printError(outcome.failure);
        for (const std::string& fault : outcome.sharedFaults)
            if (shown.insert(fault).second) agrt::printError(fault);
        if (outcome.updated)
            agrt::printOut(fmt::format("updated the snapshot of {}\n", agrt::printable(outcome.test->name)));
    }
    const std::size_t passed = std::ranges::count_if(outcomes, &Outcome::passed);
    agrt::printOut(fmt::format("tests: {} passed, {} failed\n", passed, outcomes.size() - passed));
    if (!request.junit.empty()) writeFiles({{request.junit, junitReport(language.name, outcomes)}});
    return passed == outcomes.size();
}

bool reportCoverage(const Request& request, const Coverage& coverage) {
    agrt::printOut(coverage.report());
    if (!request.lcov.empty()) writeFiles({{request.lcov, coverage.lcov()}});
    if (coverage.percent() >= request.failUnder) return true;
    agrt::printError(fmt::format("agc: error: the coverage is under {}%\n", request.failUnder));
    return false;
}

bool reportMutation(const MutationReport& report) {
    agrt::printOut(report.text);
    return report.clean;
}

Instruments instrumentIfAsked(const Request& request, Analysis& analysis) {
    if (!request.coverage && !request.mutate) return {};
    const agrt::Source* only = request.withImports ? nullptr : analysis.composed.sources.front().get();
    auto instruments = testing::instrument(analysis.spec, {request.coverage, request.mutate, only});
    reschedule(analysis);
    return instruments;
}

} // namespace

int test(agrt::Usage usage, agrt::Arguments arguments) {
    const Request request = parseRequest(std::move(usage), arguments);
    const auto colour = agrt::colourFor(STDERR_FILENO);
    const Tests selected = selectTests(request);
    if (request.list) {
        for (const auto& test : selected.tests) agrt::printOut(test.name + '\n');
        return agrt::exitClean;
    }

    Analysis analysis = analyseSpecFile(request.spec);
    const Instruments instruments = instrumentIfAsked(request, analysis);
    const interpret::Interpreter language = interpreterOf(analysis);

    std::vector<Outcome> outcomes;
    for (const auto& test : selected.tests) outcomes.push_back(runCounting(test, language, {request.update, colour}));

    const bool passed = reportOutcomes(request, language, outcomes);
    const bool covered = !request.coverage || reportCoverage(request, {instruments.points, outcomes});
    // A test that fails anyway would seem to notice every mutant.
    const bool sound =
        passed &&
        (!request.mutate || reportMutation(tryMutants(language, instruments.mutants, outcomes, selected.equivalences)));
    return sound && covered ? agrt::exitClean : agrt::exitErrors;
}

} // namespace ag::cli
