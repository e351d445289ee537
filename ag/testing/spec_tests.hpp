#pragma once

// A spec's tests, for a test framework to run.

#include <agrt/api/check.hpp>

#include <functional>
#include <string>
#include <vector>

namespace ag::testing {

struct SpecTest {
    std::string name;
    std::string file;
    int line = 0;
    /// Gives the report of the failure, or nothing if the test passes.
    std::function<std::string()> run;
};

/// The tests of a spec, to be run with its checker. If they cannot be read, or there are none, the result is one test
/// that fails and says so. Each check also gets the options of the `host`.
std::vector<SpecTest> loadSpecTests(const agrt::Language& language, const std::string& spec,
                                    const std::string& specLibrary, const agrt::CheckOptions& host = {});

} // namespace ag::testing
