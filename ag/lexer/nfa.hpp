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

/// Throws TooLarge for maxPatternNodes.
[[noreturn]] void refuseNodes(int rule);

/// An automaton with empty moves for a list of rules.
struct Nfa {
    struct Node {
        /// Reaching a `stop` ends all ways through the nodes after it up to `last`: those of a shortest match.
        enum class Form { byte, characterEnd, fork, stop, accept };
        Form form;
        int rule;
        std::vector<int> next{}; ///< One node, except for a fork or an accept.
        ByteSet bytes{};
        int last = 0;
    };

    std::vector<Node> nodes;               ///< Those of one rule are adjacent.
    std::vector<int> starts;               ///< One for each rule.
    std::vector<std::vector<int>> modes{}; ///< The rules of each.
    std::vector<bool> commits{};           ///< For each rule: once it has matched, no other goes on.
};

/// Throws TooLarge.
Nfa buildNfa(std::span<const Regex> rules);

} // namespace ag::lexer
