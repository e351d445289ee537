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
    std::vector<agrt::LexRule> rules;
    std::vector<std::uint16_t> choices;
    std::vector<agrt::PatternStep> steps;
    std::vector<std::string> words;
    std::vector<std::string> groups;
    std::vector<agrt::TokenTraits> traits;
    std::vector<agrt::Naming> namings;
    std::vector<agrt::CaseChange> caseChanges;
    agrt::LineTokens lines;
    std::vector<std::uint16_t> withinLine;
};

/// An agrt::Lexicon that points into an automaton, which must outlive it.
class LexiconView {
public:
    explicit LexiconView(const Automaton& automaton);
    LexiconView(LexiconView&&) = default;

    [[nodiscard]] const agrt::Lexicon& lexicon() const { return lexicon_; }

private:
    std::vector<agrt::NestedComment> comments_;
    std::vector<std::string_view> words_;
    std::vector<std::string_view> groups_;
    agrt::Lexicon lexicon_;
};

} // namespace ag::lexer
