#pragma once

#include "ag/grammar/network.hpp"

namespace ag::grammar {

/// A sentence on which two branches of a decision are equally good.
struct Tie {
    Sentence sentence;
    int first;
    int second;
};

/// Ambiguity is undecidable, so the search for it visits this many pairs of positions in a grammar and no more.
/// A tie that it misses is reported by the checker, on the program that shows it.
inline constexpr int maxVisitsForAmbiguity = 300'000;

/// Looks for a tie among some branches of a decision, taking its work from `budget`.
std::optional<Tie> findTie(const Spec& spec, const Plan& plan, const Network& network,
                           const ShortestSentences& shortest, int decision, const std::vector<int>& rivals,
                           int& budget);

} // namespace ag::grammar
