#pragma once

#include <agrt/text/span.hpp>

namespace agrt {

using TokenKind = std::uint16_t;
/// Counts tokens from the start of the file.
using TokenIndex = std::uint32_t;
/// A text in a NameTable; 0 is no text.
using NameId = std::uint32_t;

inline constexpr TokenKind endOfFile = 0;
/// Text that starts no token, or a comment that is never closed.
inline constexpr TokenKind invalidToken = 1;
inline constexpr TokenKind firstSpecToken = 2;

/// What the scanner knows to be wrong at a token.
enum class Fault : std::uint8_t {
    none,
    // Of an invalidToken that is a syntax error.
    neverClosed,
    cutShort, ///< A region ends inside a mode that was pushed in it.
    modesTooDeep,
    // Of an invalidToken that only marks a line. The tokens around it are as if the line were right.
    unalignedLine,
    mixedTabs,
    indentedTooDeep,
    /// Of an indent that may only be the return from an unaligned line.
    doubtfulIndent,
    /// Of a bracket that is not in the text, but stands in for the partner of one that is.
    missingBracket,
};

struct Lexeme {
    Span span;
    NameId name = 0; ///< Set for the kinds that the spec uses as names.
    TokenKind kind = endOfFile;
    Fault fault = Fault::none;
};

} // namespace agrt
