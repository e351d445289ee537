#pragma once

#include "ag/lexer/automaton.hpp"
#include "ag/lexer/regex.hpp"
#include "ag/model/spec.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag::lexer {

/// A token or a skip.
struct Rule {
    std::string title; ///< For messages: "the token 'id'".
    agrt::Match match;
    Location where;
};

/// In order of priority: at equal length, the earlier rule wins.
struct Rules {
    std::vector<Rule> rules;
    std::vector<Regex> regexes; ///< One for each rule.
    std::vector<Delimiters> comments;
};

/// Reports and leaves out each rule that has a bad pattern or matches the empty text.
Rules collectRules(const Spec& spec, agrt::Diagnostics& diagnostics);

} // namespace ag::lexer
