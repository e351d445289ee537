#pragma once

#include <agrt/eval/evaluator.hpp>

namespace agrt {

struct Recovery {
    Diagnostics errors;          ///< At least one, all with the code `syntax` or `limit`.
    std::vector<Lexeme> tokens;  ///< Repaired so that they parse; empty if that was given up.
    std::vector<Span> damaged{}; ///< Sorted and apart. Other diagnostics that touch these may be invented.
};

/// Finds the syntax errors in tokens that do not parse as the nonterminal. It only skims, through
/// `evaluator.input.parseAll`, so the evaluator is still fresh afterwards.
Recovery recover(Evaluator& evaluator, int nonterminal, std::vector<Lexeme> tokens);

} // namespace agrt
