#include "ag/grammar/expected.hpp"

#include <fmt/format.h>

#include <set>

namespace ag::plan {
namespace {

/// A longer list of what was expected is more to read than the grammar.
constexpr std::size_t maxListed = 6;

std::string_view descriptionOf(const Spec& spec, const Routine& routine) {
    return routine.takesLeft ? std::string_view() : spec.nonterminals[routine.nonterminal].description;
}

/// Described nonterminals come first, and stand for the tokens that start them.
std::vector<std::string> starters(const Spec& spec, const Plan& plan, const Network& network,
                                  const Network::Fork& fork) {
    std::vector<std::string> words;
    Set tokens(spec.tokens.size());
    Set described(spec.tokens.size());
    std::vector<int> open;
    std::set<int> visited;
    for (const Network::Branch& branch : fork.branches) {
        open.push_back(branch.entry);
        visited.insert(branch.end);
    }
    for (std::size_t index = 0; index < open.size(); ++index) {
        if (!visited.insert(open[index]).second) continue;
        const Network::Node& node = network.nodes[open[index]];
        if (node.kind == Network::Node::Kind::tokens) {
            tokens |= network.first[open[index]];
            continue;
        }
        if (node.kind == Network::Node::Kind::call) {
            const int entry = network.entries[node.callee];
            if (const auto description = descriptionOf(spec, plan.routines[node.callee]); description.empty()) {
                open.push_back(entry);
            } else {
                described |= network.first[entry];
                if (std::ranges::count(words, description) == 0) words.emplace_back(description);
            }
            if (!network.nodes[entry].canEnd) continue;
        }
        open.insert(open.end(), node.next.begin(), node.next.end());
    }
    for (int token : members(tokens - described))
        if (const int general = spec.tokens[token].standsFor; general == absent || !(tokens | described)[general])
            words.push_back(spec.tokens[token].description);
    return words;
}

std::string list(std::vector<std::string> words) {
    if (words.size() < 2) return words.empty() ? "" : words.front();
    if (words.size() > maxListed) {
        words[maxListed - 1] = fmt::format("one of {} more", words.size() - maxListed + 1);
        words.resize(maxListed);
    }
    return fmt::format("{} or {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

} // namespace

void describeExpected(const Spec& spec, const Network& network, int decision, Plan& plan) {
    const Network::Fork& fork = network.forks[decision];
    const Routine& routine = plan.routines[fork.routine];
    Decision& result = plan.decisions[decision];
    if (fork.parser == &routine.start) result.expected = descriptionOf(spec, routine);
    if (result.expected.empty()) result.expected = list(starters(spec, plan, network, fork));
    const auto cheapest =
        std::ranges::min_element(fork.branches, {}, [](const auto& each) { return each.shortest.size(); });
    if (!cheapest->shortest.empty()) result.cheapestToken = cheapest->shortest.front();
}

} // namespace ag::plan
