#pragma once

#include <agrt/lex/lexicon.hpp>

#include <vector>

namespace agrt {

/// Balances the brackets of a layout with tokens that have Fault::missingBracket. A closer goes before the first line
/// that is indented no more than its opener's, and an opener directly before its closer.
std::vector<Lexeme> withMissingBrackets(const Lexicon& lexicon, std::string_view text, std::span<const Lexeme> tokens);

} // namespace agrt
