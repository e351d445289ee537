#pragma once

#include <agrt/parse/unproved_grammar.hpp>
#include <agrt/values/limits.hpp>

namespace agrt {

/// About a second's work, and more for a long program. Choices that stay open inside one another take cubic time.
inline constexpr std::size_t maxSearchSteps = 20'000'000;
inline constexpr std::size_t searchStepsForEachToken = 200;

/// For tokens that the parser has rejected: whether they parse if each unproved choice may go either way. All other
/// choices, and so `greedy` and precedence, are made as ever. The last token is endOfFile. Throws LimitExceeded.
bool searchForParse(const UnprovedGrammar& grammar, int nonterminal, std::span<const Lexeme> tokens,
                    const StackGuard& stack);

} // namespace agrt
