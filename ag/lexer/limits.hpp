#pragma once

#include <cstddef>

namespace ag::lexer {

/// Patterns are parsed and compiled by recursion.
inline constexpr int maxPatternDepth = 100;
/// A counted repetition is compiled as that many copies.
inline constexpr int maxRepeatCount = 1000;
/// Bounds the memory for all patterns together once their repetitions and Unicode classes are written out.
inline constexpr std::size_t maxPatternNodes = 200'000;
/// A short pattern can need exponentially many states. This many hold thousands of keywords, and leave room for the
/// scanner's own below 2^15, as its signed comparison needs.
inline constexpr std::size_t maxLexerStates = 20'000;
/// Bounds the time to build the states, each of which may stand for a great many places in the patterns.
inline constexpr std::size_t maxLexerSteps = 20'000'000;
/// The anchored, guarded or otherwise special matches that all states together choose among. They are indexed in 16
/// bits.
inline constexpr std::size_t maxSpecialChoices = 60'000;

} // namespace ag::lexer
