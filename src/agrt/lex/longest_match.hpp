#pragma once

#include <agrt/lex/lexicon.hpp>
#include <agrt/lex/pattern_runner.hpp>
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
        Match match;          ///< A token, perhaps invalidToken; a skip; or special, with the index of its rule.
        std::uint32_t end;    ///< Of the match.
        std::uint32_t resume; ///< Where the next begins: `end`, unless a comment is never closed.
    };

    LongestMatch(const Lexicon& lexicon, std::string_view text)
        : lexicon_(lexicon), text_(text), patterns_(lexicon.steps) {}

    /// `begin` lies before the end of the text. `mode` is the state to start from.
    Result at(std::uint32_t begin, LexState mode);
    /// Lets the text end at `end`, until the matching widen().
    void narrow(std::uint32_t end);
    void widen();
    [[nodiscard]] std::string_view text() const { return text_; }
    /// Whether text is skipped through, and not stepped through, in this state.
    bool skipsIn(LexState state);
    /// A measure of the time spent so far. It wraps around.
    [[nodiscard]] std::uint32_t steps() const { return steps_; }

private:
    /// What narrow() sets aside. A dead end in one text need not be one in another.
    struct Outer {
        std::string_view text;
        std::unordered_set<std::uint64_t> visited;
        std::uint32_t lastVisited;
    };

    Match choose(Match special, Span span);
    std::uint32_t skipLoop(std::uint32_t position, LexState state);
    const std::optional<StopBytes>& exitsOf(LexState state);
    /// The bytes that lead out of a state, if they are few and all ASCII.
    [[nodiscard]] std::optional<StopBytes> examineLoop(LexState state) const;
    bool isDeadEnd(Span span, LexState state);
    [[nodiscard]] bool splitsCharacter(std::uint32_t position) const;
    [[nodiscard]] Result invalid(std::uint32_t end) const;
    Result nestedComment(const NestedComment& comment, std::uint32_t openerEnd);

    Lexicon lexicon_;
    std::string_view text_;
    PatternRunner patterns_;
    std::vector<Outer> outer_;
    std::vector<std::optional<StopBytes>> exits_; ///< Of the states that have been examined.
    std::vector<LexState> examined_;              ///< By state: one more than its index there, or 0.
    std::unordered_set<std::uint64_t> visited_;
    std::uint32_t lastVisited_ = 0;
    std::uint32_t steps_ = 0;
};

} // namespace agrt
