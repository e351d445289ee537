#pragma once

#include "ag/grammar/graph.hpp"
#include "ag/grammar/sentences.hpp"

namespace ag::grammar {

/// Each nonterminal that needs a loop of its own, beside the head, triples the routines of a left recursion.
inline constexpr int maxInnerLoops = 4;

/// By nonterminal: those that can stand last in it.
std::vector<Set> findEndings(const Spec& spec, const ShortestSentences& shortest);

/// By nonterminal: the *head* of its left recursion, which will hold the loop, and lies on all its cycles if any
/// nonterminal does. It is `absent` for one that is not left-recursive, or whose recursion is refused.
std::vector<int> findHeads(const Spec& spec, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics);

} // namespace ag::grammar
