#pragma once

#include "ag/parse/syntax.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

#include <filesystem>
#include <memory>

namespace ag {

struct Composed {
    std::vector<std::unique_ptr<agrt::Source>> sources; ///< Every file that was read, the root first.
    syntax::Spec spec;
};

/// Parses a spec and all that it imports, and merges them, imports first. The start symbol is the first nonterminal.
/// An import is looked for beside the spec that names it and then in the library folders. The diagnostics point into
/// the sources of the result.
Composed composeSpec(agrt::Source root, const std::vector<std::filesystem::path>& libraryFolders,
                     agrt::Diagnostics& diagnostics);

} // namespace ag
