#include "ag/emit/code.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace ag::emit {

namespace {
bool isPlain(char each) { return each >= ' ' && each <= '~'; }
} // namespace

void Code::raw(std::string_view text) {
    // Deeper indentation would help no reader, and would make the output quadratic in a spec's nesting.
    constexpr std::size_t maxDepth = 20;
    text_.append(4 * std::min(depth_, maxDepth), ' ').append(text) += '\n';
}

void Code::close(std::string_view after) {
    --depth_;
    line("}}{}", after);
}

void Code::comment(std::string_view text) {
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
        end = std::min(text.find('\n'), text.size());
        std::string safe(text.substr(0, end));
        std::ranges::replace(safe, '\t', ' ');
        std::ranges::replace_if(safe, std::not_fn(isPlain), '.');
        safe.erase(safe.find_last_not_of(' ') + 1);
        // Either would join the next line to the comment.
        if (safe.ends_with('\\') || safe.ends_with("?\?/")) safe += " .";
        raw(safe.empty() ? "//" : "// " + safe);
    }
}

void Code::table(std::string_view head, const std::vector<std::string>& items) {
    const std::string whole = fmt::format("{}{{{}}};", head, fmt::join(items, ", "));
    if (whole.size() <= lineWidth) return raw(whole);
    line("{}{{", head);
    std::string row;
    for (const std::string& item : items) {
        if (!row.empty() && row.size() + item.size() + 2 > lineWidth) raw(std::exchange(row, {}));
        row += (row.empty() ? "    " : " ") + item + ",";
    }
    raw(row);
    raw("};");
}

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char each : text) {
        const bool makesTrigraph = each == '?' && literal.back() == '?';
        if (each == '"' || each == '\\' || makesTrigraph)
            literal += {'\\', each};
        else if (isPlain(each))
            literal += each;
        else
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(each));
    }
    return literal + '"';
}

std::string stringViewLiteral(std::string_view text) {
    return fmt::format("{{{}, {}}}", stringLiteral(text), text.size());
}

} // namespace ag::emit
