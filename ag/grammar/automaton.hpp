#pragma once

#include "ag/grammar/network.hpp"

#include <set>

namespace ag::grammar {

/// What building a decision's automaton found out about its branches.
struct Contest {
    Set winners;                       ///< Those that some input may pick.
    std::set<std::vector<int>> rivals; ///< Groups that only a trial tells apart, if anything does.
};

/// The positions that look-ahead may visit for a whole grammar, which takes a fraction of a second. Trials do what is
/// left.
inline constexpr int maxVisitsForLookahead = 1'000'000;

void findFollowSets(const Network& network, const Network::Fork& fork, Decision& decision);

/// Fills in the states and trials of a decision, taking its work from `budget`.
Contest buildAutomaton(const Network& network, const Network::Fork& fork, Decision& decision, bool isDelicate,
                       int& budget);

} // namespace ag::grammar
