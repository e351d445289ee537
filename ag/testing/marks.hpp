#pragma once

#include "ag/testing/test.hpp"

namespace ag::testing {

/// Gives each expectation its mark. Reports a number that no mark has, and a mark that nothing uses.
std::vector<Expectation> assignMarks(const std::vector<syntax::Expectation>& written, const Program& program,
                                     agrt::Diagnostics& diagnostics);

} // namespace ag::testing
