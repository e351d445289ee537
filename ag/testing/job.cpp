#include "ag/testing/job.hpp"

#include "ag/testing/collect.hpp"
#include "ag/testing/junit.hpp"
#include "ag/toolchain/output_files.hpp"

#include <agrt/cli/program.hpp>
#include <agrt/diagnostics/excerpt.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <set>

namespace ag::testing {

void stopAtErrors(const agrt::Diagnostics& diagnostics) {
    agrt::printError(agrt::render(diagnostics, agrt::colourFor(STDERR_FILENO)));
    if (agrt::hasErrors(diagnostics)) throw agrt::Exit{agrt::exitErrors};
}

void selectTests(const Job& job, Tests& tests) {
    const auto passedOver = std::erase_if(tests.tests, [&](const Test& test) {
        return !matchesFilter(test.name, job.filter) || (!job.only.empty() && test.name != job.only);
    });
    if (!tests.tests.empty()) return;
    agrt::printError(passedOver > 0 ? fmt::format("agc: error: none of the {} tests has such a name\n", passedOver)
                                    : fmt::format("agc: error: {} has no tests\n", agrt::printable(job.spec)));
    throw agrt::Exit{agrt::exitErrors};
}

RunOptions runOptionsOf(const Job& job) { return {job.update, agrt::colourFor(STDERR_FILENO)}; }

bool reportOutcomes(const Job& job, std::string_view language, const std::vector<Outcome>& outcomes) {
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
    if (!job.junit.empty()) writeFiles({{job.junit, junitReport(language, outcomes)}});
    return passed == outcomes.size();
}

} // namespace ag::testing
