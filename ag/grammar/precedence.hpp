#pragma once

#include "ag/grammar/sentences.hpp"

namespace ag::grammar {

/// By production and occurrence: the level at which a nonterminal is called.
using OperandLevels = std::vector<std::vector<int>>;

/// Gives each last operand its level, and reports operators that are ambiguous for want of a precedence.
OperandLevels findOperandLevels(const Spec& spec, const std::vector<int>& heads, const ShortestSentences& shortest,
                                agrt::Diagnostics& diagnostics);

} // namespace ag::grammar
