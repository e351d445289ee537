#pragma once

#include <agrt/check/check.hpp>

namespace agrt {

/// Each repair takes a few milliseconds, and a text with more errors than this is hardly in the language at all.
inline constexpr int maxSyntaxErrors = 100;

struct Recovery {
    Diagnostics errors;          ///< At least one, all with the code `syntax` or `limit`.
    std::vector<Lexeme> tokens;  ///< Repaired so that they parse; empty if that was given up.
    std::vector<Span> damaged{}; ///< Sorted and apart. Other diagnostics that touch these may be invented.
};

/// What an editor knows about a text.
struct Typing {
    bool isUnderWay = false; ///< See CheckOptions::isBeingTyped.
    std::optional<std::uint32_t> cursor{};
};

bool touchesAny(std::span<const Span> damaged, Span span);

/// Finds the syntax errors in tokens that do not parse as the nonterminal. It only skims, through
/// `check.input.parseAll`, so the check is still fresh afterwards.
///
/// A cursor is the offset of a token that is being typed. That token stays, and what is amiss after it is mended after
/// it: in `A => x, B }` the `B` starts an arm that lacks its end, although `x + B` would be the smaller repair.
Recovery recover(Check& check, int nonterminal, std::vector<Lexeme> tokens, Typing typing = {});

/// The tokens that could stand in place of the one at the cursor, once all before it is repaired. If it starts a line
/// and no name could, also those that could after a terminator. Empty if no token starts there. The tokens
/// before it are left repaired and classified.
std::vector<TokenKind> acceptableAt(Check& check, int nonterminal, std::vector<Lexeme>& tokens, std::uint32_t cursor);

} // namespace agrt
