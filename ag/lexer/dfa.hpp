#pragma once

#include "ag/lexer/nfa.hpp"

#include <array>

namespace ag::lexer {

/// Recognises one match from its first byte.
struct Dfa {
    /// The state from which nothing matches.
    static constexpr int dead = 0;

    std::array<int, 256> byteClasses{};
    std::size_t classCount = 0;
    std::vector<int> starts;                ///< One for each mode.
    std::vector<int> transitions;           ///< At `state * classCount + byteClass`.
    std::vector<std::vector<int>> accepted; ///< For each state, the rules that match there, in ascending order.

    [[nodiscard]] std::size_t size() const { return accepted.size(); }
    [[nodiscard]] int next(int state, unsigned char byte) const {
        return transitions[state * classCount + byteClasses[byte]];
    }
};

/// The subset construction. Throws TooLarge.
Dfa determinize(const Nfa& nfa);

/// Merges the states that have the same label and cannot be told apart later. A merged state keeps the `accepted` of
/// one of its members.
Dfa minimize(const Dfa& dfa, std::span<const int> labels);

} // namespace ag::lexer
