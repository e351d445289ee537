#pragma once

#include <agrt/lex/lexicon.hpp>

#include <string>
#include <vector>

namespace ag::lexer {

struct Delimiters {
    std::string opener;
    std::string closer;

    friend bool operator==(const Delimiters&, const Delimiters&) = default;
};

/// Owns the tables of an agrt::Lexicon, which describes them.
struct Automaton {
    std::vector<std::uint8_t> byteClasses;
    std::vector<agrt::LexState> transitions;
    std::vector<agrt::Match> matches;
    agrt::LexState firstInComment = 0;
    agrt::LexState firstEntry = 0;
    std::vector<Delimiters> comments;
    agrt::LexState skipEntries = 0;
};

/// Lets the runtime scan with an automaton that was never printed as C++. The automaton must outlive it.
class LexiconView {
public:
    explicit LexiconView(const Automaton& automaton) : automaton_(automaton) {
        for (const Delimiters& comment : automaton.comments) comments_.push_back({comment.opener, comment.closer});
    }

    [[nodiscard]] agrt::Lexicon lexicon() const {
        return {automaton_.byteClasses,    automaton_.transitions, automaton_.matches,
                automaton_.firstInComment, automaton_.firstEntry,  comments_,
                automaton_.skipEntries};
    }

private:
    const Automaton& automaton_;
    std::vector<agrt::NestedComment> comments_;
};

} // namespace ag::lexer
