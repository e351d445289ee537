#pragma once

#include "ag/lexer/pattern_cursor.hpp"
#include "ag/lexer/regex.hpp"

#include <agrt/lex/lex_rule.hpp>

namespace ag::lexer {

struct Context {
    Regex regex;
    bool isNegative = false;
};

/// The end of a match that repeats a group of its start.
struct Closer {
    agrt::Anchor anchor = agrt::Anchor::anywhere;
    std::string before;
    int group = 0;
    std::string after;
};

/// One of a pattern's outermost alternatives.
struct Branch {
    Regex regex{}; ///< Up to the `.*?`, if it has a closer.
    agrt::Anchor anchor = agrt::Anchor::anywhere;
    std::optional<Closer> closer{};
    std::optional<Context> ahead{};
};

struct Pattern {
    std::vector<Branch> branches;    ///< The plain ones are joined into one.
    std::vector<std::string> groups; ///< The name of each, or nothing. The first is number 1.
};

/// Throws BadPattern.
Pattern parsePattern(std::string_view pattern);

} // namespace ag::lexer
