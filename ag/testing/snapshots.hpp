#pragma once

#include "ag/testing/test.hpp"

#include <agrt/api/check.hpp>

namespace ag::testing {

/// Throws agrt::UnreadableFile, which names the snapshot if only that is left.
agrt::Source readSuiteProgram(const std::filesystem::path& program);

/// Compares the diagnostics of a program with its snapshot. Throws agrt::UnreadableFile.
std::vector<Mismatch> judgeSnapshot(const std::filesystem::path& program, const agrt::Result& result);

/// Rewrites the snapshot and gives true, unless that would change its verdict. Throws agrt::UnwritableFile.
bool updateSnapshot(const std::filesystem::path& program, const agrt::Result& result);

} // namespace ag::testing
