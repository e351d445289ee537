#pragma once

#include <agrt/api/language.hpp>
#include <agrt/recovery/edit.hpp>

#include <optional>

namespace agrt {

/// A `(`, `[` or `{` that is open at an error.
struct OpenBracket {
    TokenIndex innermost;
    TokenKind closer;
    TokenIndex culprit; ///< By indentation, the one that lacks its closer. It may have taken that of `innermost`.
    TokenIndex due;     ///< By indentation, the token that the closer belongs before. At most the error.
};

std::optional<OpenBracket> findOpenBracket(const Language& language, std::string_view text,
                                           std::span<const Lexeme> tokens, TokenIndex error);

/// Whether a line break lies between a token and the one before it.
bool startsLine(std::string_view text, std::span<const Lexeme> tokens, TokenIndex token);

} // namespace agrt
