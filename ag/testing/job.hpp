#pragma once

// What `agc test` does in the same way with the interpreter and with a compiled checker.

#include "ag/testing/run.hpp"

namespace ag::testing {

struct Job {
    std::string spec, specLibrary, filter, only, junit;
    bool update = false;
};

/// Prints the diagnostics. Throws agrt::Exit if one is an error.
void stopAtErrors(const agrt::Diagnostics& diagnostics);

/// Leaves the tests that the job asks for. Throws agrt::Exit if there are none.
void selectTests(const Job& job, Tests& tests);

RunOptions runOptionsOf(const Job& job);

/// Prints the failures and the totals, writes the JUnit report, and says whether all passed.
bool reportOutcomes(const Job& job, std::string_view language, const std::vector<Outcome>& outcomes);

} // namespace ag::testing
