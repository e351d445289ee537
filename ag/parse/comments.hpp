#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ag::parse {

/// The `//` lines directly above the line that holds an offset, without their slashes.
std::string commentAbove(std::string_view text, std::uint32_t offset);

/// The `//` comment that follows an offset on its line, with at most a semicolon between.
std::string commentAfter(std::string_view text, std::uint32_t offset);

} // namespace ag::parse
