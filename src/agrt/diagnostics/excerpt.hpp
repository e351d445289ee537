#pragma once

#include <agrt/text/source.hpp>

#include <string>
#include <string_view>

namespace agrt {

/// The screen columns that a span takes in an excerpt.
struct Mark {
    std::size_t start = 0;
    std::size_t width = 1;
};

/// Appends the line where the span starts, fit for a terminal.
Mark appendExcerpt(std::string& out, Location where);

/// Replaces invalid UTF-8, and the control characters other than tab and line feed, which could drive a terminal.
std::string printable(std::string_view text);
void appendPrintable(std::string& out, std::string_view text);

/// The excerpt under a message shows longer source anyway.
inline constexpr std::size_t maxQuotedBytes = 40;

/// Whether a message may repeat this source.
inline bool isQuotable(std::string_view text) {
    return !text.empty() && text.size() <= maxQuotedBytes && text.find('\n') == std::string_view::npos;
}

} // namespace agrt
