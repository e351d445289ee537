#pragma once

#include <bitset>
#include <string_view>
#include <vector>

namespace ag::lexer {

using ByteSet = std::bitset<256>;

/// Both ends are included.
ByteSet byteRange(unsigned first, unsigned last);

/// A regular expression over bytes.
struct Regex {
    /// `characterEnd` matches no text, and only where no UTF-8 continuation byte follows.
    enum class Form { byte, characterEnd, sequence, choice, repeat };
    static constexpr int unbounded = -1;

    Form form = Form::sequence;
    ByteSet bytes{};
    std::vector<Regex> parts{};
    int min = 0;
    int max = 0;

    static Regex oneOf(const ByteSet& bytes) { return {Form::byte, bytes}; }
    static Regex literal(std::string_view text);
    static Regex sequence(std::vector<Regex> parts) { return {Form::sequence, {}, std::move(parts)}; }
    static Regex choice(std::vector<Regex> parts) { return {Form::choice, {}, std::move(parts)}; }
    static Regex repeat(Regex part, int min, int max);

    [[nodiscard]] bool matchesEmpty() const;
};

} // namespace ag::lexer
