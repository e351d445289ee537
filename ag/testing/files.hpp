#pragma once

// Where tests are on the disk. Each list is sorted.

#include <filesystem>
#include <vector>

namespace ag::testing {

/// For x.ag: x.test.ag, and each x.y.test.ag that is not for a spec x.y.ag.
std::vector<std::filesystem::path> testFilesOf(const std::filesystem::path& spec);

/// The programs in a folder and its subfolders. The last part of the path may instead be a pattern for their names.
/// Links are followed. A program that is gone is listed too, if its snapshot or a link to it is left.
std::vector<std::filesystem::path> programsIn(const std::filesystem::path& suite);

std::filesystem::path snapshotOf(const std::filesystem::path& program);

} // namespace ag::testing
