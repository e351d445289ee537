#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ag::lexer {

using ByteSet = std::bitset<256>;

/// Both ends are included.
ByteSet byteRange(unsigned first, unsigned last);

/// A regular expression over bytes.
struct Regex {
    /// `characterEnd` matches no text, and only where no UTF-8 continuation byte follows. `shortest` is a sequence
    /// of a lazy repetition and what ends it. A group has one part, and its number, from 1, in `min`.
    enum class Form { byte, characterEnd, sequence, choice, repeat, shortest, group };
    static constexpr int unbounded = -1;

    Form form = Form::sequence;
    ByteSet bytes{};
    std::vector<Regex> parts{};
    int min = 0;
    int max = 0;
    bool isLazy = false;

    static Regex oneOf(const ByteSet& bytes) { return {Form::byte, bytes}; }
    static Regex literal(std::string_view text);
    /// With each ASCII letter in either case.
    static Regex inAnyCase(std::string_view text);
    static Regex sequence(std::vector<Regex> parts) { return {Form::sequence, {}, std::move(parts)}; }
    static Regex choice(std::vector<Regex> parts) { return {Form::choice, {}, std::move(parts)}; }
    static Regex repeat(Regex part, int min, int max);

    [[nodiscard]] bool matchesEmpty() const;
    [[nodiscard]] bool isBounded() const;
    [[nodiscard]] bool isAscii() const;
    /// The one text that it matches, if it is plainly that.
    [[nodiscard]] std::optional<std::string> onlyText() const;
};

} // namespace ag::lexer
