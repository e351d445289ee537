#pragma once

#include <agrt/lex/token_window.hpp>
#include <agrt/parse/classifier.hpp>
#include <agrt/parse/decision.hpp>
#include <agrt/parse/routine.hpp>
#include <agrt/values/deferred_work.hpp>
#include <agrt/values/language.hpp>
#include <agrt/values/situation.hpp>

#include <array>
#include <vector>

namespace agrt {

/// The farthest token at which a parse could not go on.
struct Failure {
    enum class Cause : std::uint8_t { unexpected, chainedOperator, ambiguous };
    static constexpr std::size_t maxExpectations = 4;

    TokenIndex at = 0;
    Cause cause = Cause::unexpected;
    std::uint8_t count = 0;
    std::array<Expectation, maxExpectations> expected{};

    [[nodiscard]] std::span<const Expectation> expectations() const { return std::span(expected).first(count); }
    void merge(const Failure& other);
};

/// A completed repetition that could be left out without changing what may follow.
struct Iteration {
    TokenIndex first;
    TokenIndex end;
};

/// The routines that a parse calls at one token, outer ones first.
struct CallsAtToken {
    TokenIndex token;
    std::vector<int> routines{};
};

/// The parser's state. With `acting` off a parse is a skim: it runs no rules and leaves nothing behind.
class Input {
public:
    /// Skims one branch of a decision.
    struct Branches {
        const Lexeme* (*skim)(const void* closure, unsigned branch, const Lexeme* first);
        const void* closure;
    };

    Input(Situation& situation, DeferredWork& deferred);
    ~Input();

    std::span<const Routine> routines; ///< The first are those of the nonterminals.
    TokenWindow tokens;
    std::unique_ptr<Classifier> classifier; ///< Null unless the spec classifies names.
    std::string_view text;
    Span extent{0, ~0U}; ///< The part of the text that the tokens are of.
    bool acting = true;
    std::uint16_t level = 0; ///< Of the operand that a routine is called for.
    /// Calls made below this stack position go through `detour`. While a trial or an observer is at work, all are.
    std::uintptr_t detourBelow = 0;
    Failure failure;
    std::vector<Iteration>* iterations = nullptr; ///< If set, gets those outside trials, inner ones first.
    CallsAtToken* calls = nullptr;                ///< If set, is filled in.

    /// `acting`, for code that should be laid out for it.
    [[nodiscard]] bool acts() const { return __builtin_expect(acting, true); }

    /// Parses all the tokens as the nonterminal. If that fails, `failure` says where.
    bool parseAll(int nonterminal, TokenWindow window, bool withActions);
    /// The same, and gives the words of its node.
    bool parseAll(int nonterminal, TokenWindow window, bool withActions, std::vector<Word>& words);
    /// `tokens` are now those of another file.
    void turnTo(Span file);

    /// The kind of a token ahead of `first`, which stays on its token.
    AGRT_INLINE TokenKind peek(const Lexeme*& first, std::ptrdiff_t ahead) {
        if (first + ahead == tokens.horizon()) [[unlikely]]
            first = reachAhead(first, ahead);
        return first[ahead].kind;
    }

    // Each of these gives false.
    [[gnu::cold]] bool fail(TokenIndex at, const TokenKind* wanted, std::size_t count);
    [[gnu::cold]] bool fail(TokenIndex at, Expectation expectation);
    [[gnu::cold]] bool fail(TokenIndex at, Failure::Cause cause);

    static constexpr TokenIndex unrecorded = ~TokenIndex{0};
    [[nodiscard]] TokenIndex startIteration(const Lexeme* first) const {
        if (iterations != nullptr && trials_ == 0) [[unlikely]]
            return tokens.indexOf(first);
        return unrecorded;
    }
    void endIteration(TokenIndex start, const Lexeme* end) const {
        if (start != unrecorded) [[unlikely]]
            recordIteration(start, end);
    }

    /// Calls a routine with the stack checked, the observer told and, in a trial, the result remembered.
    const Lexeme* detour(const Routine& routine, const Lexeme* first, NodeRef node, int occurrence);
    /// Passes over a child that will be parsed again: by counting brackets if it has steps, or else by a skim.
    const Lexeme* skim(const Routine& routine, const BracketStep* bracketSteps, const Lexeme* first);
    /// A child whose end was found by counting does not parse. Makes `parseAll` give false, with no failure noted.
    [[noreturn]] static void abandon();
    struct Abandoned {};
    /// The branch to take, or Decision::fail.
    unsigned trial(std::span<const Decision::Candidate> candidates, TokenIndex first, Branches branches);

private:
    struct Memo;

    const Lexeme* remember(const Routine& routine, const Lexeme* first, NodeRef node);
    bool recallClasses(Word key, TokenIndex end);
    void noteCall(const Routine& routine, const Lexeme* first) const;
    bool canFollow(const Decision::Candidate& candidate, TokenIndex end);
    [[gnu::cold]] void recordIteration(TokenIndex start, const Lexeme* end) const;
    const Lexeme* reachAhead(const Lexeme* first, std::ptrdiff_t ahead);
    void setTrials(int count);

    Situation& situation_;
    DeferredWork& deferred_;
    int trials_ = 0;
    std::unique_ptr<Memo> memo_;
};

} // namespace agrt
