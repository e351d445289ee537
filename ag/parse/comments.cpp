#include "ag/parse/comments.hpp"

#include "ag/parse/lexeme.hpp"

#include <algorithm>
#include <vector>

namespace ag::parse {
namespace {

/// What starts farther along its line has no comment above it, so that one long line does not take quadratic time.
constexpr std::uint32_t farthestCommented = 200;

std::string_view without(std::string_view text, std::string_view leading) {
    return text.substr(std::min(text.find_first_not_of(leading), text.size()));
}

std::optional<std::string_view> commentAt(std::string_view text, std::string_view margin) {
    text = without(text, margin);
    if (!text.starts_with("//")) return std::nullopt;
    text = without(without(text.substr(0, text.find('\n')), "/"), " \t");
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

} // namespace

std::string commentAbove(std::string_view text, std::uint32_t offset) {
    if (offset > farthestCommented &&
        text.substr(offset - farthestCommented, farthestCommented).find('\n') == std::string_view::npos)
        return "";
    std::vector<std::string_view> lines;
    for (auto start = startOfLine(text, offset); start > 0;) {
        start = startOfLine(text, start - 1);
        const auto line = commentAt(text.substr(start), " \t");
        if (!line) break;
        lines.push_back(*line);
    }
    std::string comment;
    for (auto line = lines.rbegin(); line != lines.rend(); ++line)
        comment.append(line == lines.rbegin() ? "" : "\n").append(*line);
    return comment;
}

std::string commentAfter(std::string_view text, std::uint32_t offset) {
    return std::string(commentAt(text.substr(offset), " \t;").value_or(""));
}

} // namespace ag::parse
