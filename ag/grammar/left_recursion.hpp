#pragma once

#include "ag/grammar/sentences.hpp"

namespace ag::plan {

/// By nonterminal: the *head* of its left recursion, which lies on all its cycles and will hold the loop. It is
/// `absent` for one that is not left-recursive, or whose recursion is refused.
std::vector<int> findHeads(const Spec& spec, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics);

} // namespace ag::plan
