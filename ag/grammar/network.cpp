#include "ag/grammar/network.hpp"

#include <agrt/values/token.hpp>

#include <set>

namespace ag::grammar {
namespace {

using Kind = Network::Node::Kind;

/// Spells out what a parser matches, leaving out whose it is.
void addShape(std::span<const Routine> routines, const Parser& parser, std::vector<int>& shape) {
    shape.insert(shape.end(),
                 {int(parser.form), parser.form == Parser::Form::call ? routines[parser.index].original : absent,
                  parser.level, int(parser.tokens.size()), int(parser.parts.size())});
    shape.insert(shape.end(), parser.tokens.begin(), parser.tokens.end());
    for (const Parser& part : parser.parts) addShape(routines, part, shape);
}

class NetworkBuilder {
public:
    NetworkBuilder(const ShortestSentences& shortest, std::size_t tokenCount)
        : shortest_(shortest), tokenCount_(tokenCount) {}

    Network run(const Plan& plan) {
        network_.forks.resize(plan.decisions.size());
        network_.routines = plan.routines;
        network_.classes = plan.classes;
        for (int index = 0; const Routine& routine : plan.routines)
            network_.returns.emplace_back(routine.nonterminal == index++ ? 1 : 0, Network::fragmentEnd);
        network_.returns.front().push_back(Network::programEnd);
        for (int end : {Network::programEnd, Network::fragmentEnd})
            network_.first[add({.kind = Kind::tokens, .next = {end}, .future = number({absent, absent, end})})].set(
                agrt::endOfFile);
        for (const Routine& routine : plan.routines) {
            routine_ = int(network_.entries.size());
            const int end = add({.kind = Kind::end, .canEnd = true, .future = number({absent, routine.original})});
            network_.entries.push_back(build(routine.start, routine.tails ? build(*routine.tails, end) : end));
        }
        findTokenSets();
        return std::move(network_);
    }

private:
    /// Gives the node from which `parser` leads to `next`.
    int build(const Parser& parser, int next) {
        using enum Parser::Form;
        switch (parser.form) {
        case tokens: {
            const int node = add({.kind = Kind::tokens, .next = {next}, .future = future(parser, next)});
            for (int token : parser.tokens) network_.first[node].set(token);
            return node;
        }
        case call:
            network_.returns[parser.index].push_back(next);
            return add({.kind = Kind::call,
                        .callee = parser.index,
                        .parser = &parser,
                        .next = {next},
                        .canEnd = canEnd(next) && shortest_.canBeEmpty(parser),
                        .future = future(parser, next)});
        case choice: return buildChoice(parser, passTo(next));
        case star:
        case plus: return buildLoop(parser, passTo(next));
        default:
            for (auto part = parser.parts.rbegin(); part != parser.parts.rend(); ++part) next = build(*part, next);
            return next;
        }
    }

    int buildChoice(const Parser& parser, int join) {
        const int node = add({.canEnd = canEnd(join) && shortest_.canBeEmpty(parser), .future = future(parser, join)});
        Network::Fork fork{&parser, routine_};
        for (const Parser& part : parser.parts) fork.branches.push_back({build(part, join), join, sentence(part)});
        connect(node, std::move(fork));
        return node;
    }

    int buildLoop(const Parser& parser, int exit) {
        const int node = add({.canEnd = canEnd(exit), .future = future(parser, exit)});
        Network::Fork fork{&parser, routine_};
        int entry = node;
        if (parser.form == Parser::Form::star) {
            for (const Parser& part : parser.parts) fork.branches.push_back({build(part, node), node, sentence(part)});
        } else {
            entry = build(parser.parts.front(), node);
            Network::Branch again{entry, node, {}};
            if (parser.parts.size() > 1) again = {build(parser.parts[1], entry), node, sentence(parser.parts[1])};
            append(again.shortest, sentence(parser.parts.front()));
            fork.branches.push_back(std::move(again));
        }
        fork.branches.push_back({exit, exit, {}});
        connect(node, std::move(fork));
        return entry;
    }

    void connect(int node, Network::Fork fork) {
        for (const Network::Branch& branch : fork.branches) network_.nodes[node].next.push_back(branch.entry);
        network_.nodes[node].parser = fork.parser;
        network_.forks[fork.parser->index] = std::move(fork);
    }

    /// FIRST and FOLLOW are one system of inclusions, with a vertex for each node and then each routine.
    void findTokenSets() {
        const int nodeCount = int(network_.nodes.size());
        Graph includes(nodeCount + network_.entries.size());
        for (int index = 0; index < nodeCount; ++index) {
            const Network::Node& node = network_.nodes[index];
            if (node.kind == Kind::fork) includes[index] = node.next;
            if (node.kind != Kind::call) continue;
            includes[index].push_back(network_.entries[node.callee]);
            if (canEnd(network_.entries[node.callee])) includes[index].push_back(node.next.front());
        }
        for (std::size_t routine = 0; routine < network_.entries.size(); ++routine) {
            for (int node : network_.returns[routine]) {
                includes[nodeCount + routine].push_back(node);
                if (canEnd(node)) includes[nodeCount + routine].push_back(nodeCount + network_.nodes[node].routine);
            }
        }
        auto& sets = network_.first;
        sets.resize(includes.size(), Set(tokenCount_));
        includeSuccessors(includes, sets);
        network_.follow.assign(sets.begin() + nodeCount, sets.end());
        sets.resize(nodeCount);
    }

    int add(Network::Node node) {
        node.routine = routine_;
        network_.nodes.push_back(std::move(node));
        network_.first.emplace_back(tokenCount_);
        return int(network_.nodes.size()) - 1;
    }

    int future(const Parser& parser, int next) {
        std::vector<int> key{network_.nodes[next].future};
        addShape(network_.routines, parser, key);
        return number(key);
    }

    int number(const std::vector<int>& key) { return futures_.try_emplace(key, int(futures_.size())).first->second; }
    int passTo(int next) {
        return add({.next = {next}, .canEnd = canEnd(next), .future = network_.nodes[next].future});
    }
    [[nodiscard]] bool canEnd(int node) const { return network_.nodes[node].canEnd; }
    /// What matches nothing is an error of its own, and must not look empty.
    [[nodiscard]] Sentence sentence(const Parser& parser) const {
        return shortest_.of(parser).value_or(Sentence{agrt::invalidToken});
    }

    const ShortestSentences& shortest_;
    std::size_t tokenCount_;
    int routine_ = absent;
    Network network_;
    std::map<std::vector<int>, int> futures_;
};

} // namespace

Set Network::ahead(Place place, const Stacks& stacks) const {
    Set tokens = first[place.node];
    for (; nodes[place.node].canEnd; tokens |= first[place.node]) {
        if (place.stack == Stacks::empty) return tokens | follow[nodes[place.node].routine];
        place = {stacks.top(place.stack), stacks.pop(place.stack)};
    }
    return tokens;
}

std::vector<std::vector<int>> Network::waysOut(int routine, const Set& tokens) const {
    std::vector<std::vector<int>> ways;
    std::vector<std::pair<int, std::vector<int>>> open{{routine, {}}};
    std::set<int> entered{routine};
    std::set<std::pair<int, int>> found;
    for (std::size_t index = 0; index < open.size(); ++index) {
        if (!follow[open[index].first].intersects(tokens)) continue;
        for (const int caller : returns[open[index].first]) {
            const Node& node = nodes[caller];
            const bool reads = first[caller].intersects(tokens) && found.emplace(node.routine, node.future).second;
            if (reads) ways.emplace_back(open[index].second).push_back(caller);
            if (node.canEnd && entered.insert(node.routine).second)
                open.emplace_back(node.routine, std::vector(open[index].second)).second.push_back(caller);
        }
    }
    return ways;
}

Network buildNetwork(const Plan& plan, const ShortestSentences& shortest, std::size_t tokenCount) {
    return NetworkBuilder(shortest, tokenCount).run(plan);
}

} // namespace ag::grammar
