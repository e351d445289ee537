#pragma once

#include "ag/pipeline.hpp"
#include "ag/testing/test.hpp"

#include <chrono>

namespace ag::lsp {

// The tests run on each key, and a half-typed rule or suite can ask for any amount of work.
inline constexpr std::size_t maxSuiteFilesInEditor = 1000;
/// Alternatives, branches and calls, for one test.
inline constexpr std::uint64_t maxStepsInEditor = 1'000'000;
inline constexpr std::chrono::seconds maxTestTimeInEditor{2};

struct FailingTests {
    testing::Tests tests; ///< Owns the sources of the diagnostics.
    agrt::Diagnostics diagnostics;
};

/// Runs the tests of a spec without errors, which this instruments. `edited` is the spec or one of its test files.
FailingTests findFailingTests(Analysis& analysis, const agrt::Source& edited,
                              const std::vector<std::filesystem::path>& libraryFolders);

} // namespace ag::lsp
