#pragma once

#include "ag/grammar/lost_sentence.hpp"

namespace ag::grammar {

/// The tokens of all the sentences that are tried for one grammar.
inline constexpr int maxSampledTokens = 60'000;
/// The same where a hazard is left, so that a loss is likely.
inline constexpr int maxSampledTokensInDoubt = 1'000'000;

/// For a grammar whose races could not be run to their ends: parses sentences that are made at random, the same ones
/// each time, and gives the shortest that is lost other than by `greedy` or a precedence.
std::optional<LostSentence> sampleSentences(const Spec& spec, const Plan& plan, const Network& network, int maxTokens);

} // namespace ag::grammar
