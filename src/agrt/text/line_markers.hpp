#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace agrt {

/// Says where the text after it came from, as `# 40 "a.h"` does.
struct LineMarker {
    std::uint32_t end;               ///< Of the marker.
    std::uint32_t line;              ///< The number of the line after the one that holds its last character.
    std::optional<std::string> file; ///< If not set, the file stays the same.
};

} // namespace agrt
