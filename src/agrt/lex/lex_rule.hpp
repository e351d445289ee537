#pragma once

// What a state of the scanner's DFA matches, and what a match does that a DFA cannot.

#include <agrt/values/token.hpp>

#include <string_view>

namespace agrt {

using LexState = std::uint16_t;

/// What the text read so far is, if it ends in a given state.
struct Match {
    enum Form : std::uint8_t { none, token, skip, opener, special };
    TokenKind kind = 0; ///< For an opener, the index in Lexicon::comments; if special, in Lexicon::choices.
    Form form = none;
    bool isName = false;

    friend constexpr bool operator==(Match, Match) = default;
};

/// An index in Lexicon::steps.
using StepIndex = std::uint32_t;
inline constexpr StepIndex noStep = 0;
/// An index in Lexicon::groups. The first is the group that a closer repeats, and has no name.
using GroupId = std::uint32_t;
inline constexpr GroupId repeatedGroup = 0;

/// A node of a pattern's NFA, for the few patterns that are run on their own.
struct PatternStep {
    enum Form : std::uint8_t { accept, byte, characterEnd, fork, openGroup, closeGroup };
    Form form = accept;
    StepIndex next = noStep;
    std::uint32_t other = 0; ///< The second choice of a fork, or a GroupId.
    std::uint8_t low = 0;    ///< The range of a byte.
    std::uint8_t high = 0;
};

struct LookAhead {
    StepIndex pattern = noStep;
    bool isNegative = false;
};

/// Each is also all those before it.
enum class Anchor : std::uint8_t { anywhere, lineStart, textStart };

constexpr Anchor anchorAt(std::string_view text, std::size_t offset) {
    return offset == 0 ? Anchor::textStart : text[offset - 1] == '\n' ? Anchor::lineStart : Anchor::anywhere;
}

/// A region pushes its mode, and its own text is scanned again in it.
enum class ModeChange : std::uint8_t { none, push, pop, replace, region };

inline constexpr std::uint16_t noRule = 0xFFFF;

/// A special match.
struct LexRule {
    /// What the match takes in, or falls into, once the DFA has found its start.
    enum class Sequel : std::uint8_t {
        none,
        restOfWord, ///< A keyword that runs on into a word.
        closer,     ///< Its words are the text before the repeated group, and the text after it.
        brackets,   ///< Its words are the opener, the closer, and those that keep the brackets from being skipped.
        pieces,     ///< A token for each character.
    };

    Match match{};
    Anchor anchor = Anchor::anywhere;
    LookAhead ahead{};
    ModeChange change = ModeChange::none;
    LexState mode = 0;          ///< The state that starts the new mode.
    StepIndex pattern = noStep; ///< Set if a group of it is wanted.
    bool isLineMarker = false;
    Sequel sequel = Sequel::none;
    std::uint32_t firstWord = 0; ///< In Lexicon::words.
    std::uint32_t wordCount = 0;
    Anchor closerAnchor = Anchor::anywhere;
    LookAhead afterCloser{};
};

} // namespace agrt
