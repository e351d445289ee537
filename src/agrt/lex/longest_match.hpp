#pragma once

#include <agrt/lex/lexicon.hpp>
#include <agrt/lex/stop_bytes.hpp>

#include <optional>
#include <unordered_set>
#include <vector>

namespace agrt {

/// Finds one match at a time, backing up where it must. Calls must move forward through the text; together they then
/// take linear time. No match ends inside a UTF-8 character.
class LongestMatch {
public:
    struct Result {
        Match match;          ///< A token, perhaps invalidToken, or a skip.
        std::uint32_t end;    ///< Of the match.
        std::uint32_t resume; ///< Where the next begins: `end`, unless a comment is never closed.
    };

    LongestMatch(const Lexicon& lexicon, std::string_view text) : lexicon_(lexicon), text_(text) {}

    /// `begin` lies before the end of the text.
    Result at(std::uint32_t begin);
    /// Whether text is skipped through, and not stepped through, in this state.
    bool skipsIn(LexState state);
    /// A measure of the time spent so far. It wraps around.
    [[nodiscard]] std::uint32_t steps() const { return steps_; }

private:
    /// What is known of a state that can lead to itself.
    struct Loop {
        bool isExamined = false;
        std::optional<StopBytes> exits; ///< Set if only a few bytes, all ASCII, lead elsewhere.
    };

    std::uint32_t skipLoop(std::uint32_t position, LexState state);
    const std::optional<StopBytes>& exitsOf(LexState state);
    [[nodiscard]] Loop examineLoop(LexState state) const;
    bool isDeadEnd(std::uint32_t position, LexState state);
    [[nodiscard]] bool splitsCharacter(std::uint32_t position) const;
    [[nodiscard]] Result invalid(std::uint32_t end) const;
    Result nestedComment(const NestedComment& comment, std::uint32_t openerEnd);

    Lexicon lexicon_;
    std::string_view text_;
    std::vector<Loop> loops_;
    std::unordered_set<std::uint64_t> visited_;
    std::uint32_t lastVisited_ = 0;
    std::uint32_t steps_ = 0;
};

} // namespace agrt
