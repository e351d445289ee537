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

bool touchesAny(std::span<const Span> damaged, Span span);

/// Finds the syntax errors in tokens that do not parse as the nonterminal. It only skims, through
/// `check.input.parseAll`, so the check is still fresh afterwards.
Recovery recover(Check& check, int nonterminal, std::vector<Lexeme> tokens);

} // namespace agrt
