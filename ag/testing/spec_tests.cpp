#include "ag/testing/spec_tests.hpp"

#include "ag/testing/collect.hpp"
#include "ag/testing/run.hpp"

namespace ag::testing {

std::vector<SpecTest> loadSpecTests(const agrt::Language& language, const std::string& spec,
                                    const std::string& specLibrary, const agrt::CheckOptions& host) {
    const auto failing = [&](std::string report) {
        return std::vector<SpecTest>{{"loading", spec, 1, [report = std::move(report)] { return report; }}};
    };
    agrt::Diagnostics diagnostics;
    std::shared_ptr<const Tests> collected;
    try {
        collected = std::make_shared<Tests>(collectTests(spec, {specLibrary}, diagnostics));
    } catch (const std::runtime_error& error) {
        return failing(error.what());
    }
    if (agrt::hasErrors(diagnostics)) return failing(agrt::render(diagnostics));
    if (collected->tests.empty()) return failing(spec + " has no tests");

    const auto options = std::make_shared<const RunOptions>(RunOptions{.host = host});
    std::vector<SpecTest> tests;
    for (const auto& test : collected->tests) {
        const auto& [source, span] = test.where;
        tests.push_back({test.name, source->name(), static_cast<int>(source->position(span.begin).line),
                         [collected, options, &test, &language] { return runTest(test, language, *options).failure; }});
    }
    return tests;
}

} // namespace ag::testing
