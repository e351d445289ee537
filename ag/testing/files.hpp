#pragma once

// Where tests are on the disk. Each list is sorted.

#include <filesystem>
#include <limits>
#include <optional>
#include <vector>

namespace ag::testing {

/// For x.ag: x.test.ag, and each x.y.test.ag that is not for a spec x.y.ag.
std::vector<std::filesystem::path> testFilesOf(const std::filesystem::path& spec);

/// The reverse, if there is such a spec.
std::optional<std::filesystem::path> specOfTestFile(const std::filesystem::path& testFile);

inline constexpr std::size_t anyNumberOfFiles = std::numeric_limits<std::size_t>::max();

/// The programs in a folder and its subfolders. The last part of the path may instead be a pattern for their names.
/// Links are followed. A program that is gone is listed too, if its snapshot or a link to it is left.
/// Gives nothing if the folders hold more than `maxFiles`.
std::optional<std::vector<std::filesystem::path>> programsIn(const std::filesystem::path& suite,
                                                             std::size_t maxFiles = anyNumberOfFiles);

std::filesystem::path snapshotOf(const std::filesystem::path& program);

} // namespace ag::testing
