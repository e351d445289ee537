#pragma once

#include <agrt/lsp/protocol.hpp>

namespace agrt::lsp {

/// An editor shows a screenful, and asks again as the user types on.
inline constexpr std::size_t maxWorkspaceSymbols = 1000;
/// Deeper headings are listed at this depth, since writing JSON recurses.
inline constexpr std::size_t maxOutlineDepth = 32;

/// The capabilities that `answerAbout` stands for.
Json featuresOf(const Service& service);
/// The result of a request about the documents, or nothing for a method that is not offered.
std::optional<Json> answerAbout(Workspace& workspace, const std::string& method, const Json& params);

} // namespace agrt::lsp
