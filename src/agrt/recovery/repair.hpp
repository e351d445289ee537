#pragma once

#include <agrt/recovery/brackets.hpp>
#include <agrt/recovery/likelihood.hpp>
#include <agrt/recovery/recogniser.hpp>

namespace agrt {

/// Finds the edit that gets a parse past one error. Of those that get farthest, it takes the likeliest.
class RepairSearch {
public:
    static constexpr TokenIndex nonePinned = ~TokenIndex{0};

    /// A pinned token stays, and the edit lies on the same side of it as the error.
    RepairSearch(Recogniser& recogniser, const Likelihood& likelihood, std::span<const Lexeme> tokens,
                 std::size_t kindCount, TokenIndex error, TokenIndex pinned)
        : recogniser_(recogniser), likelihood_(likelihood), tokens_(tokens),
          kindCount_(static_cast<TokenKind>(kindCount)), error_(error), pinned_(pinned) {}

    std::optional<Edit> run(const std::optional<OpenBracket>& bracket);
    /// How far the parse must get for the edit to count as a repair.
    [[nodiscard]] TokenIndex leastReach(const Edit& edit) const;

private:
    [[nodiscard]] bool isAllowed(const Edit& edit) const {
        return error_ > pinned_ ? edit.at > pinned_ : edit.end() <= pinned_;
    }
    void trySingleTokens();
    void tryCompletions();
    bool offer(Edit edit);
    void keepFarthest(TokenIndex horizon);

    Recogniser& recogniser_;
    const Likelihood& likelihood_;
    std::span<const Lexeme> tokens_;
    TokenKind kindCount_;
    TokenIndex error_;
    TokenIndex pinned_;
    std::vector<Edit> candidates_;
};

} // namespace agrt
