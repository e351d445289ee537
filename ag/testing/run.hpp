#pragma once

#include "ag/interpret/instruments.hpp"
#include "ag/interpret/interpreter.hpp"
#include "ag/testing/test.hpp"

#include <agrt/api/check.hpp>
#include <agrt/diagnostics/render.hpp>

namespace ag::testing {

struct RunOptions {
    bool update = false;
    agrt::Colour colour = agrt::Colour::off;
    /// What the embedding program gives each check, such as extern functions and predeclared names.
    agrt::CheckOptions host{};
};

struct Outcome {
    const Test* test = nullptr;
    std::string failure; ///< The source, and expected beside actual. Empty if the test passed.
    bool updated = false;
    std::vector<std::uint64_t> probes; ///< Empty for a test that is meant to fail, since it protects nothing.
    /// The failure in pieces, if its cause lies in the preambles or preludes, which other tests share.
    std::vector<std::string> sharedFaults{};
    /// The first cause of the failure in a few words, at a place in the text of the tests.
    std::optional<Mismatch> cause{};

    [[nodiscard]] bool passed() const { return failure.empty(); }
};

/// With its other files. Not for a test of a suite.
agrt::Result checkProgram(const agrt::Language& language, const Test& test, agrt::CheckOptions options);
/// The options with the start symbol and the preambles of the test.
agrt::CheckOptions checkOptionsOf(const Test& test, agrt::CheckOptions options = {});

Outcome runTest(const Test& test, const agrt::Language& language, const RunOptions& options = {});
/// The same, and sets Outcome::probes.
Outcome runCounting(const Test& test, const interpret::Interpreter& language, const RunOptions& options = {});

} // namespace ag::testing
