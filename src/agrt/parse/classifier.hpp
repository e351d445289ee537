#pragma once

#include <agrt/lex/name_classes.hpp>
#include <agrt/lex/token_window.hpp>

namespace agrt {

/// Keeps the kinds of the names ahead of the parser in step with the declarations behind it. It needs no rules, so it
/// works in skims too. The window classifies new tokens; when the table changes, those ahead are classified again.
class Classifier {
public:
    /// All that decides how the tokens ahead are read. A trial restores it, and a remembered skim is known by it.
    struct State {
        NameClasses::Version version = 0;
        NameClasses::Version resumeFrom = 0; ///< With the next: what a phrase that resumes declares again.
        NameClasses::Version resumeTo = 0;
        TokenKind mark = endOfFile;
        std::uint16_t awaitsScope = 0; ///< No scope has ended since the last declarer began.

        friend bool operator==(const State&, const State&) = default;
    };
    struct Begun {
        State before;
        NameId name = 0;
        TokenIndex nameAt = 0;
    };

    Classifier(const Classification& spec, TokenWindow& tokens);

    /// Call it once the window has a new text. What was declared in texts that were checked to their end still holds.
    void start(bool withActions);
    void keepForNextText() { root_ = state_; }

    /// The tokens may move.
    AGRT_INLINE Begun begin(Roles roles, const Lexeme*& first) {
        if (!roles.resumes && !roles.holdsMark && !roles.declares && settled_ == 0) return {state_};
        Begun begun;
        first = beginSlowly(roles, first, begun);
        return begun;
    }
    AGRT_INLINE void end(Roles roles, const Begun& begun, const Lexeme* next) {
        if (roles.declares || roles.isMark || state_ != begun.before || state_.awaitsScope != 0)
            endSlowly(roles, begun, next);
    }

    [[nodiscard]] const State& state() const { return state_; }
    /// Goes on from `next` in that state.
    void moveTo(const State& state, TokenIndex next);
    /// Takes back all since the state was taken, even changes that cancel out: the tokens between them are wrong.
    void rewind(const State& state, std::size_t revisions, TokenIndex first);
    /// How often tokens were classified again.
    [[nodiscard]] std::size_t revisions() const { return revisions_; }
    /// While this is above 0, the tokens have been skimmed already and have their kinds.
    int replays = 0;

    // Recovery parses a text from which parts were cut, so it needs to know what those declared.

    /// The next parses without actions take the first `count` tokens as they are, and go on as at `next`.
    void settle(TokenIndex count, const Lexeme& next);
    /// While it is set, each change is noted with its place, and replaces what was noted after the settled tokens.
    bool records = false;
    /// Gives tokens the kinds that they had in the parses that were recorded.
    void classifyAsRecorded(std::span<Lexeme> tokens);

private:
    /// Twice the offset of the next token, and one more for the phrases that begin there than for those that end.
    using Place = std::uint64_t;
    struct Moment {
        Place place;
        State state;
    };

    const Lexeme* beginSlowly(Roles roles, const Lexeme* first, Begun& begun);
    void endSlowly(Roles roles, const Begun& begun, const Lexeme* next);
    void revise(TokenIndex next);
    void findName(TokenIndex first, Begun& begun);
    void change(const State& state, TokenIndex next, Place place);
    [[nodiscard]] const State& stateAt(Place place) const;

    std::span<const TokenKind> classAfter_;
    TokenKind plain_;
    TokenWindow& tokens_;
    NameClasses classes_;
    State state_;
    State root_;
    std::size_t revisions_ = 0;
    std::pair<TokenIndex, TokenIndex> nameless_; ///< The last run of tokens that was found to hold no name.
    TokenIndex settled_ = 0;
    Place settledPlace_ = 0;
    std::vector<Moment> history_;
};

} // namespace agrt
