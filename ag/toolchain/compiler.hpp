#pragma once

#include "ag/emit/generated.hpp"
#include "ag/toolchain/process.hpp"

#include <filesystem>

/// These use $CXX, or else the compiler that built agc, with $CXXFLAGS. They throw ToolchainFailure.
namespace ag {

/// Compiles and links an optimised, stand-alone checker.
void buildChecker(const Generated& generated, const std::filesystem::path& program);

/// The same with the generator's library linked in, as a temporary program. Runs it, and gives its exit status.
int buildAndRun(const Generated& generated, const Words& arguments);

} // namespace ag
