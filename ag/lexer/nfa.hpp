#pragma once

#include "ag/lexer/regex.hpp"

#include <span>
#include <string>

namespace ag::lexer {

/// A limit was passed. The message goes on from the name of the rule most to blame.
struct TooLarge {
    int rule;
    std::string message;
};

/// An automaton with empty moves for a list of rules.
struct Nfa {
    struct Node {
        enum class Form { byte, characterEnd, fork, accept };
        Form form;
        int rule;
        std::vector<int> next{}; ///< One node, except for a fork or an accept.
        ByteSet bytes{};
    };

    std::vector<Node> nodes; ///< Those of one rule are adjacent.
    std::vector<int> starts; ///< One for each rule.
};

/// Throws TooLarge.
Nfa buildNfa(std::span<const Regex> rules);

} // namespace ag::lexer
