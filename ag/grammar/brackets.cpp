#include "ag/grammar/brackets.hpp"

#include <algorithm>
#include <utility>

namespace ag::grammar {
namespace {

using Kind = Network::Node::Kind;

/// How many brackets are open at each node of a routine, or nothing if that depends on the path or they do not match.
std::optional<std::vector<int>> depthsOf(const Network& network, const std::vector<int>& nesting) {
    std::vector<int> depths(network.nodes.size(), absent);
    std::vector<std::pair<int, int>> pending;
    for (const int entry : network.entries) pending.emplace_back(entry, 0);
    while (!pending.empty()) {
        const auto [index, depth] = pending.back();
        pending.pop_back();
        const Network::Node& node = network.nodes[index];
        if (depth < 0 || (node.kind == Kind::end && depth != 0)) return std::nullopt;
        if (depths[index] != absent && depths[index] != depth) return std::nullopt;
        if (std::exchange(depths[index], depth) != absent) continue;
        if (node.kind == Kind::tokens)
            for (const int token : members(network.first[index]))
                pending.emplace_back(node.next.front(), depth + nesting[token]);
        else
            for (const int next : node.next) pending.emplace_back(next, depth);
    }
    return depths;
}

/// The tokens that stand alone on one way from the node to the end of its routine.
std::vector<int> singleTokensFrom(const Network& network, int start) {
    std::vector<int> tokens;
    for (int index = start; network.nodes[index].kind != Kind::end; index = network.nodes[index].next.back())
        if (network.nodes[index].kind == Kind::tokens && network.first[index].count() == 1)
            tokens.push_back(static_cast<int>(network.first[index].find_first()));
    return tokens;
}

/// Pairs each token that it can with the farthest one that always closes it.
std::vector<int> findBrackets(const Network& network) {
    constexpr std::size_t closersTried = 4;
    std::vector<int> nesting(network.first.front().size());
    std::vector<bool> tried(nesting.size());
    for (int index = static_cast<int>(network.nodes.size()) - 1; index > Network::fragmentEnd; --index) {
        if (network.nodes[index].kind != Kind::tokens || network.first[index].count() != 1) continue;
        const auto opener = network.first[index].find_first();
        if (nesting[opener] != 0 || tried[opener]) continue;
        tried[opener] = true;
        std::vector<int> closers = singleTokensFrom(network, network.nodes[index].next.front());
        for (std::size_t i = 0; i < closersTried && nesting[opener] == 0 && !closers.empty(); ++i, closers.pop_back()) {
            const auto closer = static_cast<std::size_t>(closers.back());
            if (closer == opener || nesting[closer] != 0) continue;
            nesting[opener] = 1;
            nesting[closer] = -1;
            if (!depthsOf(network, nesting)) nesting[opener] = nesting[closer] = 0;
        }
    }
    return nesting;
}

/// By routine: the tokens that it can match outside all brackets.
std::vector<Set> outerTokens(const Network& network, const std::vector<int>& depths) {
    std::vector<Set> outer(network.entries.size(), Set(network.first.front().size()));
    Graph callees(network.entries.size());
    for (std::size_t index = 0; index < depths.size(); ++index) {
        const Network::Node& node = network.nodes[index];
        if (depths[index] == 0 && node.kind == Kind::tokens) outer[node.routine] |= network.first[index];
        if (depths[index] == 0 && node.kind == Kind::call) callees[node.routine].push_back(node.callee);
    }
    includeSuccessors(callees, outer);
    return outer;
}

} // namespace

void planBracketCounting(const Network& network, const std::vector<int>& sharable, Plan& plan) {
    if (std::ranges::find(sharable, deferredProduction) == sharable.end()) return;
    plan.nesting = findBrackets(network);
    const std::vector<Set> outer = outerTokens(network, depthsOf(network, plan.nesting).value_or(std::vector<int>()));
    for (const Set& tokens : outer) plan.outerTokens.push_back(members(tokens));
    for (const Network::Node& node : network.nodes) {
        if (node.kind != Kind::call || sharable[node.parser->production] != deferredProduction) continue;
        bool& ends =
            plan.endsByCounting.try_emplace({node.parser->production, node.parser->occurrence}, true).first->second;
        ends = ends && !outer[node.callee].intersects(network.ahead(node.next.front()));
    }
}

} // namespace ag::grammar
