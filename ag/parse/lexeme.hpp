#pragma once

// The words and punctuation of a spec. The grammar decides where a string or a pattern starts.

#include <agrt/text/span.hpp>

#include <optional>
#include <string_view>

namespace ag::parse {

using agrt::Span;

struct Lexeme {
    enum class Kind { end, word, number, literal, program, punctuation, openLiteral, openProgram, openComment };
    Kind kind = Kind::end;
    Span span;
    std::string_view text;

    [[nodiscard]] bool isWord() const { return kind == Kind::word; }
    /// Whether it is in a list of spellings, separated by spaces.
    [[nodiscard]] bool is(std::string_view spellings) const;
};

bool isWordCharacter(char c);

/// The first lexeme at or after an offset, past blanks and comments.
Lexeme scan(std::string_view text, std::uint32_t offset);

/// The end of the string that opens at `quote`, in which braces are plain text.
std::optional<std::uint32_t> endOfPlainString(std::string_view text, std::uint32_t quote);

/// The end of the pattern that opens at `slash`. A slash in a character class does not close it.
std::optional<std::uint32_t> endOfPattern(std::string_view text, std::uint32_t slash);

/// Whether `N :`, `N "description" :` or `N |=` starts here.
bool startsNonterminal(std::string_view text, const Lexeme& first);

/// The offset of the start of the line that holds an offset.
std::uint32_t startOfLine(std::string_view text, std::uint32_t offset);

/// Whether only characters of `margin` stand before an offset on its line.
bool startsLine(std::string_view text, std::uint32_t offset, std::string_view margin = " \t");

} // namespace ag::parse
