#pragma once

#include "ag/emit/generated.hpp"

#include <agrt/api/language.hpp>

#include <filesystem>

namespace ag {

enum class Optimise : bool { no, yes };

/// Compiles a checker through the cache and loads it into this process for good. The running program must export the
/// runtime (`ag_export_runtime` in CMake). Throws ToolchainFailure.
const agrt::Language& loadChecker(const Generated& generated, Optimise optimise);

/// Compiles a stand-alone, optimised checker through the cache. Throws ToolchainFailure.
void buildChecker(const Generated& generated, const std::filesystem::path& program);

} // namespace ag
