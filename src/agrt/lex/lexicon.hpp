#pragma once

#include <agrt/lex/lex_rule.hpp>
#include <agrt/lex/token_traits.hpp>

#include <span>
#include <string_view>

namespace agrt {

struct NestedComment {
    std::string_view opener;
    std::string_view closer;
};

/// A DFA that never stops: where a match cannot go on, the byte leads to the state that it would lead to at the start
/// of the next one. States are numbered in four runs:
///
///     inside a match | inside a nested comment | just after the first byte of a match | stuck
///
/// `stuck` is reached where that is not enough: the text is invalid, a shorter match must be taken, comments nest
/// deeper than the states count, or the match is special. It is also the start state of the main mode.
struct Lexicon {
    std::span<const std::uint8_t> byteClasses; ///< One for each of the 256 bytes.
    std::span<const LexState> transitions;     ///< At `byteClass * matches.size() + state`.
    std::span<const Match> matches;            ///< One for each state.
    LexState firstInComment = 0;
    LexState firstEntry = 0;
    std::span<const NestedComment> comments{};
    LexState skipEntries = 0; ///< So many states from firstEntry on begin a match that cannot be a token.

    // The rest is empty unless the spec needs it.
    std::span<const LexRule> rules{};
    /// Runs of indices in `rules`, best first, each ended by noRule.
    std::span<const std::uint16_t> choices{};
    std::span<const PatternStep> steps{};
    std::span<const std::string_view> words{};
    std::span<const std::string_view> groups{}; ///< The names of the groups in patterns, by GroupId.
    std::span<const TokenTraits> traits{};      ///< By TokenKind.
    std::span<const Naming> namings{};
    std::span<const CaseChange> caseChanges{};
    LineTokens lines{};
    /// The nonterminals that cannot end in a line end, so that a text that is one of them gets none.
    std::span<const std::uint16_t> withinLine{};

    [[nodiscard]] constexpr LexState stuck() const { return static_cast<LexState>(matches.size() - 1); }
    [[nodiscard]] constexpr TokenTraits traitsOf(TokenKind kind) const {
        return kind < traits.size() ? traits[kind] : TokenTraits{};
    }
    /// Where each state goes on this byte.
    [[nodiscard]] constexpr const LexState* column(unsigned char byte) const {
        return transitions.data() + byteClasses[byte] * matches.size();
    }
};

} // namespace agrt
