#include "ag/grammar/lost_sentence.hpp"

#include "ag/grammar/simulation.hpp"
#include "ag/grammar/walker.hpp"

#include <agrt/values/token.hpp>

#include <set>

namespace ag::grammar {
namespace {

using Kind = Network::Node::Kind;

/// Unlike `append`, it keeps all tokens.
void extend(Sentence& sentence, const Sentence& more) { sentence.insert(sentence.end(), more.begin(), more.end()); }

class Ways {
public:
    Ways(const Network& network, const ShortestSentences& shortest) : network_(network), shortest_(shortest) {}

    /// The fewest tokens that lead from a node to a goal in the same routine.
    [[nodiscard]] Sentence between(int from, const auto& isGoal) const {
        std::multimap<std::size_t, std::pair<int, Sentence>> open{{0, {from, {}}}};
        for (std::set<int> visited; !open.empty();) {
            auto [at, sentence] = std::move(open.extract(open.begin()).mapped());
            const Network::Node& node = network_.nodes[at];
            if (isGoal(node)) return sentence;
            if (!visited.insert(at).second) continue;
            if (node.kind == Kind::tokens) sentence.push_back(int(network_.first[at].find_first()));
            if (node.kind == Kind::call) extend(sentence, *shortest_.ofRule(node.callee));
            for (int next : node.next) open.emplace(sentence.size(), std::pair(next, sentence));
        }
        return {};
    }

    /// The nodes to return to on a short way from a routine out to the start symbol. Nothing if there is no way.
    [[nodiscard]] std::optional<std::vector<int>> outFrom(int routine) const {
        Graph callers(network_.entries.size());
        for (std::size_t callee = 0; callee < callers.size(); ++callee)
            for (int node : network_.returns[callee])
                if (node > Network::fragmentEnd) callers[callee].push_back(network_.nodes[node].routine);
        const std::vector<int> routines = routine == 0 ? std::vector{0} : shortestPath(callers, routine, 0);
        if (routines.empty()) return std::nullopt;
        std::vector<int> nodes;
        for (std::size_t index = 1; index < routines.size(); ++index)
            nodes.push_back(*std::ranges::find(network_.returns[routines[index - 1]], routines[index],
                                               [&](int node) { return network_.nodes[node].routine; }));
        return nodes;
    }

private:
    const Network& network_;
    const ShortestSentences& shortest_;
};

struct Program {
    int start; ///< The routine that parses it: the start symbol, or one that is parsed by itself.
    Sentence tokens;
    int position;             ///< Of the decision.
    std::vector<int> callers; ///< Of its routine, innermost first.
};

std::optional<Program> programOf(const Network& network, const ShortestSentences& shortest, const Hazard& hazard) {
    const Ways ways(network, shortest);
    const Network::Fork& fork = network.forks[hazard.decision];
    std::vector<int> callers = hazard.callers;
    std::vector<int> rest = hazard.rest;
    std::erase_if(callers, [](int node) { return node <= Network::fragmentEnd; });
    std::erase_if(rest, [](int node) { return node <= Network::fragmentEnd; });
    const int outermost = callers.empty() ? fork.routine : network.nodes[callers.back()].routine;
    const auto further = callers.size() < hazard.callers.size() ? std::nullopt : ways.outFrom(outermost);
    extend(callers, further.value_or(Sentence{}));
    extend(rest, further.value_or(Sentence{}));

    Sentence sentence = ways.between(network.entries[fork.routine],
                                     [&](const Network::Node& node) { return node.parser == fork.parser; });
    for (int callee = fork.routine; const int caller : callers) {
        const int routine = network.nodes[caller].routine;
        const Sentence before = ways.between(network.entries[routine], [&](const Network::Node& node) {
            return node.callee == callee && node.next.front() == caller;
        });
        sentence.insert(sentence.begin(), before.begin(), before.end());
        callee = routine;
    }
    const int position = int(sentence.size());
    extend(sentence, hazard.tokens);
    for (int node : rest)
        extend(sentence, ways.between(node, [](const Network::Node& each) { return each.kind == Kind::end; }));
    std::erase(sentence, agrt::endOfFile);
    if (sentence.size() >= maxSentenceLength) return std::nullopt; // A part of it may have been cut short.
    callers.push_back(Network::programEnd);
    return Program{further ? 0 : outermost, std::move(sentence), position, std::move(callers)};
}

} // namespace

bool isReadAnotherWay(const Spec& spec, const Plan& plan, const Network& network, const ShortestSentences& shortest,
                      const Hazard& hazard) {
    auto program = programOf(network, shortest, hazard);
    if (!program || Simulation(spec, plan, program->tokens).routine(program->start, 0) != std::ssize(program->tokens))
        return false;
    // If the rival itself gets through, the callers that were chosen say nothing about the others.
    Walker walker(network);
    Places places{{network.forks[hazard.decision].branches[hazard.rival].entry, walker.stackOf(program->callers)}};
    program->tokens.push_back(agrt::endOfFile);
    for (const int token : std::span(program->tokens).subspan(program->position))
        places = walker.read(walker.reach(places, walker.only(token), {}).readers, token);
    return places.empty();
}

std::optional<LostSentence> findLostSentence(const Spec& spec, const Plan& plan, const Network& network,
                                             const ShortestSentences& shortest, const Hazard& hazard) {
    const auto program = programOf(network, shortest, hazard);
    if (!program || program->start != 0) return std::nullopt;
    Simulation simulation(spec, plan, program->tokens);
    if (simulation.decide(*network.forks[hazard.decision].parser, program->position) != hazard.rival ||
        simulation.routine(0, 0) == std::ssize(program->tokens))
        return std::nullopt;
    return LostSentence{program->tokens, hazard.decision, hazard.rival};
}

} // namespace ag::grammar
