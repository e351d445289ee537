#pragma once

#include <agrt/recovery/brackets.hpp>
#include <agrt/recovery/likelihood.hpp>
#include <agrt/recovery/recogniser.hpp>

namespace agrt {

/// Finds the edit that gets a parse past one error. Of those that get farthest, it takes the likeliest.
class RepairSearch {
public:
    RepairSearch(Recogniser& recogniser, const Likelihood& likelihood, std::span<const Lexeme> tokens,
                 std::size_t kindCount, TokenIndex error)
        : recogniser_(recogniser), likelihood_(likelihood), tokens_(tokens),
          kindCount_(static_cast<TokenKind>(kindCount)), error_(error) {}

    std::optional<Edit> run(const std::optional<OpenBracket>& bracket);

private:
    void trySingleTokens();
    void tryCompletions();
    bool offer(Edit edit);
    void keepFarthest(TokenIndex horizon);

    Recogniser& recogniser_;
    const Likelihood& likelihood_;
    std::span<const Lexeme> tokens_;
    TokenKind kindCount_;
    TokenIndex error_;
    std::vector<Edit> candidates_;
};

} // namespace agrt
