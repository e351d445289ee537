#pragma once

#include <agrt/lex/token.hpp>

#include <span>
#include <string_view>

namespace agrt {

using LexState = std::uint16_t;

/// What the text read so far is, if it ends in a given state.
struct Match {
    enum Form : std::uint8_t { none, token, skip, opener };
    TokenKind kind = 0; ///< For an opener, the index in Lexicon::comments.
    Form form = none;
    bool isName = false;

    friend constexpr bool operator==(Match, Match) = default;
};

struct NestedComment {
    std::string_view opener;
    std::string_view closer;
};

/// A DFA that never stops: where a match cannot go on, the byte leads to the state that it would lead to at the start
/// of the next one. States are numbered in four runs:
///
///     inside a match | inside a nested comment | just after the first byte of a match | stuck
///
/// `stuck` is reached where that is not enough: the text is invalid, a shorter match must be taken, or comments nest
/// deeper than the states count. It is also the start state.
struct Lexicon {
    std::span<const std::uint8_t> byteClasses; ///< One for each of the 256 bytes.
    std::span<const LexState> transitions;     ///< At `byteClass * matches.size() + state`.
    std::span<const Match> matches;            ///< One for each state.
    LexState firstInComment = 0;
    LexState firstEntry = 0;
    std::span<const NestedComment> comments{};
    LexState skipEntries = 0; ///< So many states from firstEntry on begin a match that cannot be a token.

    [[nodiscard]] constexpr LexState stuck() const { return static_cast<LexState>(matches.size() - 1); }
    /// Where each state goes on this byte.
    [[nodiscard]] constexpr const LexState* column(unsigned char byte) const {
        return transitions.data() + byteClasses[byte] * matches.size();
    }
};

} // namespace agrt
