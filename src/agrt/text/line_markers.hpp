#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace agrt {

/// Says where the text after it came from, as `# 40 "a.h"` does.
struct LineMarker {
    std::uint32_t end;                       ///< Of the marker.
    std::uint32_t line;                      ///< The number of the line after the one that holds its last character.
    std::shared_ptr<const std::string> file; ///< Null unless it or an earlier one names a file.
};

/// Gives the last marker that ends at or before an offset, or null. It lasts as long as the finder.
using MarkerFinder = std::function<const LineMarker*(std::uint32_t offset)>;

} // namespace agrt
