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

struct Lexeme {
    Span span;
    NameId name = 0; ///< Set for the kinds that the spec uses as names.
    TokenKind kind = endOfFile;
};

} // namespace agrt
