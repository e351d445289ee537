#pragma once

#include <agrt/eval/evaluator.hpp>

namespace agrt {

struct SyntaxError {
    Failure failure;
    Lexeme found;
    std::vector<TokenKind> acceptable; ///< Every token that could have stood there.
    TokenKind guess = endOfFile;       ///< The token that recovery put there, if any.
};

/// Says what was found and what was expected, in the language's words.
class SyntaxWording {
public:
    explicit SyntaxWording(Evaluator& evaluator);

    [[nodiscard]] std::string message(const SyntaxError& error) const;

private:
    /// A nonterminal with a description, which can stand for all the tokens that start it.
    struct Phrase {
        std::string_view description;
        std::vector<TokenKind> starters;
    };

    [[nodiscard]] std::vector<std::string_view> expected(const SyntaxError& error) const;
    [[nodiscard]] std::vector<std::string_view> summarise(const std::vector<TokenKind>& kinds) const;
    [[nodiscard]] std::string_view wordFor(TokenKind kind, const std::vector<TokenKind>& acceptable) const;
    [[nodiscard]] std::string describe(const Lexeme& token) const;

    const Language& language_;
    const Source& source_;
    std::vector<Phrase> phrases_; ///< Those with the most starters first.
};

} // namespace agrt
