#pragma once

#include <agrt/recovery/edit.hpp>
#include <agrt/values/language.hpp>

#include <optional>

namespace agrt {

/// A `(`, `[` or `{` that is open at an error, or that was closed too soon.
struct OpenBracket {
    TokenIndex innermost;
    TokenKind closer;
    TokenIndex culprit;            ///< The opener or closer from `innermost` on that, by indentation, has no partner.
    std::optional<Edit> partner{}; ///< Supplies it, if the indentation shows a place before the error.
};

std::optional<OpenBracket> findOpenBracket(const Language& language, std::string_view text,
                                           std::span<const Lexeme> tokens, TokenIndex error);

/// Whether a line break lies between a token and the one before it.
bool startsLine(std::string_view text, std::span<const Lexeme> tokens, TokenIndex token);

} // namespace agrt
