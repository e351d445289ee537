#pragma once

#include "ag/grammar/follow.hpp"
#include "ag/grammar/routines.hpp"

namespace ag::grammar {

/// A draft whose branches see as far as they need to, where that can be done.
struct Foresight {
    Draft draft;
    Network network;
    RaceResults races{}; ///< With the hazards that are left.
    /// By decision: staying in a construct may fail where leaving it and reading the same tokens outside does not.
    std::vector<bool> isDelicate{};
};

/// Each round answers the questions that the last one raised. Only look-ahead with no bound goes on raising them.
inline constexpr int maxCopyingRounds = 12;
/// Each copy of a routine is compiled into the checker.
inline constexpr std::size_t maxRoutineCopies = 300;

/// Makes greed and `avoid` choose among complete parses only: by reading past branches, and by copying the routines
/// in which that depends on the caller.
Foresight addForesight(const Spec& spec, const Draft& draft);

} // namespace ag::grammar
