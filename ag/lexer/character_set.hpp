#pragma once

#include "ag/lexer/regex.hpp"

#include <optional>

namespace ag::lexer {

/// A set of Unicode code points. Every complement also holds the malformed characters: stray, cut off or overlong.
class CharacterSet {
public:
    static constexpr char32_t lastCodePoint = 0x10FFFF;

    struct Range {
        char32_t first;
        char32_t last;
    };

    CharacterSet() = default;
    CharacterSet(std::initializer_list<Range> ranges);
    /// A general category such as "Lu", or a group of them such as "L".
    static std::optional<CharacterSet> category(std::string_view name);

    void add(Range range);
    void addAll(const CharacterSet& other);
    [[nodiscard]] CharacterSet complement() const;

    [[nodiscard]] bool empty() const { return ranges_.empty(); }
    [[nodiscard]] bool isAscii() const { return empty() || ranges_.back().last < 0x80; }
    [[nodiscard]] ByteSet asciiBytes() const;
    /// Matches the UTF-8 of one member.
    [[nodiscard]] Regex encode() const;

private:
    std::vector<Range> ranges_; ///< Sorted, with a gap after each.
};

} // namespace ag::lexer
