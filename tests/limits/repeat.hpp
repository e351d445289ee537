#pragma once

#include <string>
#include <string_view>

namespace limits {

/// Copies of a pattern. In the nth, counted from 1, `$` stands for n and `@` for n - 1.
inline std::string repeat(int count, std::string_view pattern) {
    std::string text;
    for (int n = 1; n <= count; ++n) {
        for (const char c : pattern) {
            if (c == '$' || c == '@')
                text += std::to_string(c == '$' ? n : n - 1);
            else
                text += c;
        }
    }
    return text;
}

inline std::string nest(int depth, std::string_view opener, const std::string& inside, std::string_view closer) {
    return repeat(depth, opener) + inside + repeat(depth, closer);
}

} // namespace limits
