#pragma once

#include "ag/testing/test.hpp"

namespace ag::testing {

/// The tests in a spec, in the test files next to it, and of the bases that they name. The diagnostics point into the
/// sources of the result. Throws agrt::UnreadableFile.
Tests collectTests(const std::string& spec, const std::vector<std::filesystem::path>& libraryFolders,
                   agrt::Diagnostics& diagnostics);

/// Whether a name holds a pattern, in which `*` stands for any text.
bool matchesFilter(std::string_view name, std::string_view pattern);

} // namespace ag::testing
