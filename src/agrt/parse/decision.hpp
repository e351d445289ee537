#pragma once

#include <agrt/values/token.hpp>

#include <algorithm>
#include <limits>
#include <span>

namespace agrt {

/// What would have let a parse go on.
struct Expectation {
    const char* text;   ///< For a choice: "an expression", or empty. Null for just the token below.
    TokenKind cheapest; ///< Starts the shortest way on.
};

/// What one kind of token does while the end of a child is sought by counting brackets.
struct BracketStep {
    std::int32_t nesting;
    std::int32_t leastDepth; ///< Inside fewer brackets than this, the token lies after the child.
    static const BracketStep end;
};
inline constexpr BracketStep BracketStep::end{0, std::numeric_limits<std::int32_t>::max()};

/// How an operator binds.
struct Precedence {
    std::uint16_t level;
    std::uint16_t yieldsFrom; ///< It leaves an operand of this level or more to the operator on the left.
    bool chains;
};
inline constexpr Precedence unranked{0, 0xffff, true};

/// A move of the automaton that reads on past a branch, to see whether the program can go on after it. It starts in
/// state 0, and a token with no move rules the branch out.
struct FollowMove {
    static constexpr std::uint16_t viable = 0xffff;

    std::uint16_t state;
    TokenKind token;
    std::uint16_t next; ///< A state, or `viable`.

    friend auto operator<=>(const FollowMove&, const FollowMove&) = default;
};

/// The moves are sorted. Gives null if there is none.
inline const FollowMove* findMove(std::span<const FollowMove> moves, std::uint16_t state, TokenKind token) {
    const auto move = std::ranges::lower_bound(moves, FollowMove{state, token, 0});
    return move != moves.end() && move->state == state && move->token == token ? &*move : nullptr;
}

/// A choice between branches, settled by look-ahead and, where that cannot tell, by trial.
struct Decision {
    // A verdict is a branch, or one of these flags with the index of a state or trial.
    static constexpr unsigned deeper = 0x8000;
    static constexpr unsigned trial = 0x4000;
    static constexpr unsigned indexMask = 0x3fff;
    static constexpr unsigned fail = indexMask;

    struct Candidate {
        std::uint16_t branch;
        bool avoid;
        std::span<const TokenKind> follow;     ///< Sorted.
        std::span<const FollowMove> further{}; ///< Empty if the one token in `follow` settles it.
    };

    std::span<const std::uint16_t> verdicts; ///< By state and then token kind.
    std::uint16_t tokenKinds;
    bool takesOneToken;
    bool canFail;
    Expectation expected;
    std::span<const std::span<const Candidate>> trials{};
    /// By branch of a loop of operators, if any has a `prec`. Those with level 0 take that of their first token.
    std::span<const Precedence> precedences{};

    [[nodiscard]] constexpr const Precedence& precedenceOf(unsigned branch, const Precedence& ofToken) const {
        return !precedences.empty() && precedences[branch].level != 0 ? precedences[branch] : ofToken;
    }

    [[nodiscard]] constexpr bool tries(unsigned branch) const {
        return std::ranges::any_of(trials, [&](std::span<const Candidate> candidates) {
            return std::ranges::count(candidates, branch, &Candidate::branch) != 0;
        });
    }
};

} // namespace agrt
