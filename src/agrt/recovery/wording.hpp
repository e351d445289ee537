#pragma once

#include <agrt/check/check.hpp>
#include <agrt/recovery/recogniser.hpp>

namespace agrt {

struct SyntaxError {
    Failure failure;
    Lexeme found;
    Acceptable acceptable;
    TokenKind guess = endOfFile; ///< The token that recovery put there, if any.
};

/// Says what was found and what was expected, in the language's words.
class SyntaxWording {
public:
    explicit SyntaxWording(Check& check);

    [[nodiscard]] std::string message(const SyntaxError& error) const;

private:
    /// A nonterminal with a description, which can stand for all the tokens that start it.
    struct Phrase {
        int nonterminal;
        std::string_view description;
        std::vector<TokenKind> starters;
    };

    [[nodiscard]] std::vector<std::string> expected(const SyntaxError& error) const;
    [[nodiscard]] std::vector<const Phrase*> phrasesAt(const SyntaxError& error) const;
    [[nodiscard]] std::string_view wordFor(TokenKind kind, const std::vector<TokenKind>& acceptable) const;
    [[nodiscard]] std::string describe(const Lexeme& token) const;

    const Language& language_;
    const Source& source_;
    std::vector<Phrase> phrases_;
};

} // namespace agrt
