#pragma once

#include <agrt/check/check.hpp>
#include <agrt/recovery/edit.hpp>

#include <optional>

namespace agrt {

/// All that could stand at one place in a program.
struct Acceptable {
    std::vector<TokenKind> tokens;
    std::vector<int> routines; ///< Outer ones first. The first routines are the nonterminals.
};

/// Tells how far a program parses, with or without an edit near its error.
///
/// A parse cannot be resumed, so each starts afresh. To make that cheap, the completed repetitions are cut from the
/// text before the error: `func f() { a; b; } func g() { c; if x { d` is parsed as `func g() { if x { d`.
class Recogniser {
public:
    /// The tokens before an error that are never cut, so that edits and look-ahead may reach back over them.
    static constexpr TokenIndex margin = 16;
    /// The reach of a parse that succeeds.
    static constexpr TokenIndex complete = ~TokenIndex{0};

    Recogniser(Check& check, int nonterminal, std::vector<Lexeme>& tokens);

    /// The first error that is left, if any.
    std::optional<Failure> nextError();
    /// The token at which the parse fails after an edit, counted as before it. No more than `horizon` is told.
    TokenIndex reach(const Edit& edit, TokenIndex horizon);
    /// The cheapest token to go on with, if the program stopped after the edit. It is endOfFile if none is needed.
    std::optional<TokenKind> continuation(const Edit& edit);
    Acceptable acceptableAt(TokenIndex token, TokenKind kindCount);
    /// Allows edits back to a token whose construct is still open. False if that token has been cut.
    bool reopen(TokenIndex token);
    void apply(const Edit& edit);

    /// The tokens without the repetitions that were completed well before the last error.
    [[nodiscard]] std::vector<Lexeme> uncut() const;
    [[nodiscard]] TokenIndex firstEditable() const { return settled_; }
    /// It has parsed all the tokens that its budget allows, and from now on no edit helps.
    [[nodiscard]] bool isExhausted() const { return budget_ < 0; }

private:
    bool parse(const Edit& edit, TokenIndex end);
    void settle(TokenIndex end, std::vector<Iteration>& iterations);
    [[nodiscard]] TokenIndex lastToken() const { return static_cast<TokenIndex>(tokens_.size() - 1); }

    Input& input_;
    int nonterminal_;
    std::vector<Lexeme>& tokens_;
    TokenIndex settled_ = 0;
    std::vector<TokenIndex> kept_; ///< The tokens before `settled_` that are not cut.
    std::vector<Lexeme> buffer_;
    TokenIndex stride_;
    bool hasFailed_ = false;
    std::int64_t budget_;
};

} // namespace agrt
