#pragma once

#include "ag/testing/files.hpp"
#include "ag/testing/test.hpp"

namespace ag::testing {

struct CollectOptions {
    /// Stands for the spec or the test file of the same name, as an editor has it.
    const agrt::Source* edited = nullptr;
    /// A suite whose folders hold more is left out, with a warning.
    std::size_t maxSuiteFiles = anyNumberOfFiles;
};

/// The tests in a spec, in the test files next to it, and of the bases that they name. The diagnostics point into the
/// sources of the result. Throws agrt::UnreadableFile.
Tests collectTests(const std::string& spec, const std::vector<std::filesystem::path>& libraryFolders,
                   agrt::Diagnostics& diagnostics, const CollectOptions& options = {});

/// Whether a name holds a pattern, in which `*` stands for any text.
bool matchesFilter(std::string_view name, std::string_view pattern);

} // namespace ag::testing
