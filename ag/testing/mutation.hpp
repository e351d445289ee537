#pragma once

#include "ag/testing/instrument.hpp"
#include "ag/testing/run.hpp"

namespace ag::testing {

struct MutationReport {
    std::string text; ///< A line for each survivor and each wrong mark of equivalence, and the totals.
    bool clean = false;
};

/// Runs, for each mutant, the tests that reach it. `outcomes` are those of the same tests with no mutant.
MutationReport tryMutants(const interpret::Interpreter& language, const std::vector<Mutant>& mutants,
                          const std::vector<Outcome>& outcomes, const std::vector<Equivalence>& equivalences);

} // namespace ag::testing
