#pragma once

#include <cstddef>

namespace agrt {

/// Each level may be a region, whose text is scanned once more.
inline constexpr std::size_t maxModeDepth = 1000;
/// One line can close them all, and the scanner keeps room for that many tokens.
inline constexpr std::size_t maxIndentLevels = 1000;

} // namespace agrt
