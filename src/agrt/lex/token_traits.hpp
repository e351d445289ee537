#pragma once

// What is done to tokens once they are matched: layout, names and pieces.

#include <agrt/lex/lex_rule.hpp>

namespace agrt {

struct TokenTraits {
    /// The token that this one may also be read as. Where that one is expected, a message does not list this one.
    TokenKind standsFor = endOfFile;
    std::uint16_t naming = 0;      ///< One more than an index in Lexicon::namings, or 0.
    char piece = 0;                ///< Set if it is this character as a later piece of a split token.
    std::int8_t nesting = 0;       ///< 1 for a bracket that pauses the layout, -1 for its closer.
    std::int8_t resuming = 0;      ///< The same for a bracket inside which the layout goes on.
    bool endsLine = false;         ///< A line break after it counts.
    bool continuesLine = false;    ///< A line break before it does not.
    TokenKind partner = endOfFile; ///< Of a bracket.
    TokenKind pieceOf = endOfFile; ///< The split token, for a later piece.

    friend constexpr bool operator==(TokenTraits, TokenTraits) = default;
};

/// How a token's text becomes the name that rules see.
struct Naming {
    enum class Case : std::uint8_t { kept, lower, upper };
    Case letters = Case::kept;
    StepIndex pattern = noStep; ///< Set if only a group of the text counts.
    GroupId group = 0;
    std::uint32_t word = 0; ///< If not 0, the name is always this one of Lexicon::words.
};

/// For a letter beyond ASCII. These are sorted by letter.
struct CaseChange {
    char32_t letter;
    char32_t lower;
    char32_t upper;
};

/// The tokens of a layout. Each that the spec does not have is endOfFile.
struct LineTokens {
    TokenKind end = endOfFile;
    TokenKind indent = endOfFile;
    TokenKind dedent = endOfFile;
    TokenKind joiner = endOfFile; ///< Holds a line break that does not count. The parser never sees it.

    [[nodiscard]] constexpr bool exist() const { return end != endOfFile; }
    [[nodiscard]] constexpr bool include(TokenKind kind) const {
        return kind != endOfFile && (kind == end || kind == indent || kind == dedent);
    }
};

} // namespace agrt
