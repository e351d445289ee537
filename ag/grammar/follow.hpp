#pragma once

#include "ag/grammar/network.hpp"

namespace ag::grammar {

/// Input on which a decision may prefer a branch that leads to no complete parse.
struct Hazard {
    int decision;
    int right;
    int rival;
    Sentence tokens;          ///< From the decision on.
    std::vector<int> callers; ///< The nodes that its routine returns to, innermost first.
    std::vector<int> rest;    ///< The nodes at which the right branch goes on after `tokens`.
    Sentence afterRival;      ///< Tokens that seem able to follow the rival, for some caller.
};

/// What the races of a grammar have shown.
struct RaceResults {
    std::vector<Hazard> hazards;
    bool areComplete = true; ///< They prove that no sentence is lost.
};

/// The places that the races of a whole grammar may visit in all rounds, which takes a fraction of a second.
inline constexpr int maxVisitsForRaces = 600'000;

/// Lets each branch of a decision read as far past its end as it takes to see that it is lost. Adds a hazard where
/// that is not enough. Gives whether two branches can start alike and then differ.
bool readPastBranches(const Network& network, const ShortestSentences& shortest, int index, Decision& decision,
                      RaceResults& results, int& budget);

} // namespace ag::grammar
