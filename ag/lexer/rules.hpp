#pragma once

#include "ag/lexer/automaton.hpp"
#include "ag/lexer/parse_pattern.hpp"
#include "ag/model/spec.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag::lexer {

using Sequel = agrt::LexRule::Sequel;

/// A token or a skip in one mode, or one of the special alternatives of its pattern.
struct Rule {
    std::string title; ///< For messages: "the token 'id'".
    agrt::Match match;
    Location where;
    ModeAction action{};
    Sequel sequel = Sequel::none;
    std::vector<std::string> words{}; ///< Of the sequel.
    int first = 0;                    ///< The first rule of the same declaration.
    agrt::Anchor anchor = agrt::Anchor::anywhere;
    std::optional<Closer> closer{};
    std::optional<Context> ahead{};
    std::vector<std::string> groups{}; ///< As in a Pattern.

    /// Whether the text around a match can rule it out.
    [[nodiscard]] bool isGuarded() const { return anchor != agrt::Anchor::anywhere || (ahead && !closer); }
    [[nodiscard]] bool isReadableSkip() const;
    [[nodiscard]] bool isSpecial() const {
        return isGuarded() || action.change != agrt::ModeChange::none || sequel != Sequel::none || isReadableSkip();
    }
};

/// In order of priority: at equal length, the earlier rule wins.
struct Rules {
    std::vector<Rule> rules;
    std::vector<Regex> regexes;          ///< One for each rule.
    std::vector<std::vector<int>> modes; ///< The rules of each, with those that it inherits.
    std::vector<Delimiters> comments;
};

/// Reports and leaves out each rule that has a bad pattern or matches the empty text.
Rules collectRules(const Spec& spec, agrt::Diagnostics& diagnostics);

} // namespace ag::lexer
