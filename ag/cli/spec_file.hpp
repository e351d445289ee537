#pragma once

#include "ag/pipeline.hpp"
#include "ag/testing/test.hpp"

#include <agrt/cli/options.hpp>

namespace ag::cli {

/// The SPEC argument.
agrt::CommandOption specArgument(std::string& path);

/// Reads and analyses a spec and prints its diagnostics. Throws agrt::Exit if it has errors.
Analysis analyseSpecFile(const std::string& path);

/// The same for the tests of a spec.
testing::Tests readTestsOf(const std::string& path);

} // namespace ag::cli
