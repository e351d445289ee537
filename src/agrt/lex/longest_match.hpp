#pragma once

#include <agrt/lex/lexicon.hpp>

#include <unordered_set>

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

private:
    bool isDeadEnd(std::uint32_t position, LexState state);
    [[nodiscard]] bool splitsCharacter(std::uint32_t position) const;
    [[nodiscard]] Result invalid(std::uint32_t end) const;
    [[nodiscard]] Result nestedComment(const NestedComment& comment, std::uint32_t openerEnd) const;

    Lexicon lexicon_;
    std::string_view text_;
    std::unordered_set<std::uint64_t> visited_;
    std::uint32_t lastVisited_ = 0;
};

} // namespace agrt
