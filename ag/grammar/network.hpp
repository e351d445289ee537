#pragma once

#include "ag/grammar/graph.hpp"
#include "ag/grammar/sentences.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace ag::grammar {

/// Stacks of nodes to return to, numbered so that equal stacks have equal numbers.
class Stacks {
public:
    static constexpr int empty = absent;

    int push(int stack, int node) {
        const auto [place, added] = numbers_.try_emplace({stack, node}, int(tops_.size()));
        if (added) tops_.push_back(place->first);
        return place->second;
    }
    [[nodiscard]] int pop(int stack) const { return tops_[stack].first; }
    [[nodiscard]] int top(int stack) const { return tops_[stack].second; }

private:
    std::vector<std::pair<int, int>> tops_;
    boost::unordered_flat_map<std::pair<int, int>, int> numbers_;
};

struct Place {
    int node;
    int stack = Stacks::empty;
    friend auto operator<=>(const Place&, const Place&) = default;
};

/// The routines as a graph of the positions that a parser can be in. It ignores precedence.
struct Network {
    struct Node {
        enum class Kind { tokens, call, fork, end };
        Kind kind = Kind::fork;
        int routine = absent; ///< The one that holds it.
        int callee = absent;
        const Parser* parser = nullptr; ///< Of a call or a decision.
        std::vector<int> next{};        ///< One node, except after a fork or an end.
        bool canEnd = false;            ///< The rest of the routine can be empty.
        int future = 0;                 ///< Equal for nodes from which the rest of a routine, or of a copy, is alike.
    };
    struct Branch {
        int entry;
        int end;
        Sentence shortest;
    };
    /// A decision. A loop's branches are its iterations, which end where they began, and then its exit.
    struct Fork {
        const Parser* parser = nullptr;
        int routine = absent;
        std::vector<Branch> branches{};
    };

    /// The end of the file, after the start symbol and after any routine that is parsed by itself.
    static constexpr int programEnd = 0;
    static constexpr int fragmentEnd = 1;

    std::span<const Routine> routines;
    std::span<const int> classes; ///< See Plan.
    std::vector<Node> nodes;
    std::vector<Fork> forks;  ///< By decision.
    std::vector<int> entries; ///< By routine.
    Graph returns;            ///< By routine: the nodes at which its callers go on.
    std::vector<Set> first;   ///< By node: the tokens that can come next within its routine.
    std::vector<Set> follow;  ///< By routine.

    /// The tokens that can come next at a node, whoever called its routine.
    [[nodiscard]] Set ahead(int node) const {
        return nodes[node].canEnd ? first[node] | follow[nodes[node].routine] : first[node];
    }
    [[nodiscard]] Set ahead(Place place, const Stacks& stacks) const;
    /// Nothing is left of the routine at this node.
    [[nodiscard]] bool isSpent(int node) const { return nodes[node].canEnd && first[node].none(); }
    /// A shortest chain of nodes to return to, innermost first, for each place that can read one of `tokens` right
    /// after a routine.
    [[nodiscard]] std::vector<std::vector<int>> waysOut(int routine, const Set& tokens) const;
};

/// It points into the plan's routines.
Network buildNetwork(const Plan& plan, const ShortestSentences& shortest, std::size_t tokenCount);

} // namespace ag::grammar
