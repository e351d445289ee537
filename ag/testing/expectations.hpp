#pragma once

#include "ag/testing/test.hpp"

#include <agrt/api/check.hpp>

namespace ag::testing {

/// Whether judging the test takes the typed tree.
bool needsTree(const Test& test);

/// Compares what the checker made of a test's program with what the test expects. Each diagnostic must lie in that
/// program.
std::vector<Mismatch> judgeExpectations(const Test& test, const agrt::Result& result);

} // namespace ag::testing
