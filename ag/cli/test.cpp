#include "ag/cli/commands.hpp"
#include "ag/cli/output.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/cli/watch.hpp"
#include "ag/testing/compiled.hpp"
#include "ag/testing/coverage.hpp"
#include "ag/testing/mutation.hpp"
#include "ag/toolchain/installation.hpp"
#include "ag/toolchain/output_files.hpp"

#include <fmt/format.h>

namespace ag::cli {
namespace {

using testing::Coverage, testing::Instruments, testing::MutationReport, testing::Outcome, testing::Test, testing::Tests;

struct Request : testing::Job {
    std::string lcov;
    bool list = false, compiled = false, watch = false, coverage = false, mutate = false, withImports = false;
    double failUnder = 0;
};

Request parseRequest(agrt::Usage usage, agrt::Arguments arguments) {
    Request request;
    request.specLibrary = installation::specLibrary();
    usage.options = {
        specArgument(request.spec),
        {"--filter", &request.filter, "Run the tests whose names hold this; * stands for any text", "PATTERN"},
        {"--only", &request.only, "Run the test with exactly this name", "NAME"},
        {"--list", &request.list, "Print the names of the tests instead of running them"},
        {"--watch", &request.watch, "Run again whenever the spec or its tests are saved"},
        {"--compiled", &request.compiled, "Test the compiled checker; needs a C++ compiler"},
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
    if (request.compiled && (request.coverage || request.mutate))
        throw std::runtime_error("coverage and mutation need the interpreter; leave out --compiled");
    return request;
}

Tests readSelectedTests(const Request& request) {
    Tests all = readTestsOf(request.spec);
    std::vector<std::string> inputs{request.spec};
    for (const Test& test : all.tests) inputs.push_back(test.file);
    refuseToOverwrite(request.junit, Output::junit, inputs);
    refuseToOverwrite(request.lcov, Output::lcov, inputs);
    selectTests(request, all);
    return all;
}

/// Each of these prints its part of the results, and says whether all is well.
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

int testOnce(const Request& request) {
    const Tests selected = readSelectedTests(request);
    if (request.list) {
        for (const auto& test : selected.tests) agrt::printOut(test.name + '\n');
        return agrt::exitClean;
    }

    Analysis analysis = analyseSpecFile(request.spec);
    if (request.compiled) return testCompiled(generate(analysis), analysis.spec.name, request);
    const Instruments instruments = instrumentIfAsked(request, analysis);
    const interpret::Interpreter language = interpreterOf(analysis);

    std::vector<Outcome> outcomes;
    for (const auto& test : selected.tests) outcomes.push_back(runCounting(test, language, runOptionsOf(request)));

    const bool passed = reportOutcomes(request, language.name, outcomes);
    const bool covered = !request.coverage || reportCoverage(request, {instruments.points, outcomes});
    const bool sound =
        !request.mutate || reportMutation(tryMutants(language, instruments.mutants, outcomes, selected.equivalences));
    return passed && covered && sound ? agrt::exitClean : agrt::exitErrors;
}

[[noreturn]] void testOnEachSave(const Request& request) {
    if (!std::filesystem::is_regular_file(request.spec))
        throw std::runtime_error(fmt::format("cannot watch '{}', which is not a file", request.spec));
    for (bool first = true;; first = false) {
        const Watch watch(request.spec, Watch::Of::specAndTests);
        if (!first) agrt::printOut("\n");
        agrt::runGuarded("agc", [&] { return testOnce(request); });
        agrt::printError("waiting for a change; Ctrl-C stops\n");
        watch.awaitChange();
    }
}

} // namespace

int test(agrt::Usage usage, agrt::Arguments arguments) {
    const Request request = parseRequest(std::move(usage), arguments);
    if (request.watch) testOnEachSave(request);
    return testOnce(request);
}

} // namespace ag::cli
