#pragma once

#include <agrt/text/source.hpp>

#include <string>
#include <string_view>

namespace agrt {

/// The line where a span starts, fit for a terminal, and the screen columns that the span takes in it.
struct Excerpt {
    std::string line;
    std::size_t markStart = 0;
    std::size_t markWidth = 1;
};

Excerpt excerptOf(Location where);

/// Replaces invalid UTF-8, and the control characters other than tab and line feed, which could drive a terminal.
std::string printable(std::string_view text);

} // namespace agrt
