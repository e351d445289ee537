#pragma once

#include <agrt/lsp/server.hpp>

#include <filesystem>

namespace ag::lsp {

/// Serves specs and runs their tests. All but the document itself is read from the disk.
agrt::lsp::Service specService(std::vector<std::filesystem::path> libraryFolders);

} // namespace ag::lsp
