#pragma once

#include "ag/grammar/follow.hpp"

namespace ag::grammar {

/// A program of the grammar that the plan rejects, and the branch that it wrongly takes.
struct LostSentence {
    Sentence tokens;
    int decision;
    int branch;
};

/// With `'if' S | 'if' S 'else' S`, an inner `if` takes the `else` that the longer alternative around it needs. That
/// loses nothing, since the shorter one then fits. Gives whether the hazard's program is parsed in some such way.
bool isReadAnotherWay(const Spec& spec, const Plan& plan, const Network& network, const ShortestSentences& shortest,
                      const Hazard& hazard);

/// Makes a whole program of a hazard, and gives it if the finished plan does go wrong there and rejects it.
std::optional<LostSentence> findLostSentence(const Spec& spec, const Plan& plan, const Network& network,
                                             const ShortestSentences& shortest, const Hazard& hazard);

} // namespace ag::grammar
