#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

namespace ag::emit {

/// Lines of C++, indented as their braces nest.
class Code {
public:
    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        raw(fmt::format(format, std::forward<Arguments>(arguments)...));
    }
    /// The line, an opening brace, and one more level of indentation.
    template <class... Arguments>
    void open(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        const std::string head = fmt::format(format, std::forward<Arguments>(arguments)...);
        raw(head + (head.empty() ? "{" : " {"));
        ++depth_;
    }
    /// Closes one block and opens the next, as for `else`.
    template <class... Arguments>
    void next(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        --depth_;
        open("}} {}", fmt::format(format, std::forward<Arguments>(arguments)...));
    }
    void close(std::string_view after = "");
    void raw(std::string_view text);
    void blank() { text_ += '\n'; }
    /// Any text, made harmless.
    void comment(std::string_view text);
    /// `head`, the items in braces on as many lines as they need, and a semicolon.
    void table(std::string_view head, const std::vector<std::string>& items);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t depth_ = 0;
};

inline constexpr std::size_t lineWidth = 120;

std::string stringLiteral(std::string_view text);
/// With its size, since the text may hold a NUL.
std::string stringViewLiteral(std::string_view text);

} // namespace ag::emit
