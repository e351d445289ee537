#pragma once

#include <agrt/api/check.hpp>
#include <agrt/lsp/server.hpp>

namespace agrt::lsp {

/// Serves the programs of a generated language, each checked with these options.
Service checkerService(const Language& language, CheckOptions options = {});

} // namespace agrt::lsp
