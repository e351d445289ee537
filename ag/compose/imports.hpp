#pragma once

#include "ag/compose/compose.hpp"

#include <set>

namespace ag {

/// How long a path of imports may be. Loading recurses once for each.
inline constexpr std::size_t maxImportDepth = 100;

/// One parsed file.
struct Module {
    const agrt::Source* source = nullptr;
    syntax::Spec spec;
    std::set<const agrt::Source*> imported; ///< Directly or not.
};

/// The file that an import names: beside the spec that holds it, or else in a library folder.
std::optional<std::filesystem::path> findImport(const syntax::Word& import,
                                                const std::vector<std::filesystem::path>& libraryFolders);

/// Parses the only source in `sources` and, once each, what it imports, adding those to `sources`.
/// A module comes after all that it imports.
std::vector<Module> loadModules(std::vector<std::unique_ptr<agrt::Source>>& sources,
                                const std::vector<std::filesystem::path>& libraryFolders,
                                agrt::Diagnostics& diagnostics);

} // namespace ag
