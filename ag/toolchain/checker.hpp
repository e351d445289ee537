#pragma once

#include "ag/emit/generated.hpp"

#include <agrt/values/language.hpp>

#include <filesystem>

namespace ag {

enum class Optimise : bool { no, yes };

/// Compiles a stand-alone, optimised checker through the cache. Throws ToolchainFailure.
void buildChecker(const Generated& generated, const std::filesystem::path& program);

} // namespace ag
