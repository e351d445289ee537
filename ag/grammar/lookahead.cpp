#include "ag/grammar/lookahead.hpp"

#include <set>

namespace ag::grammar {
namespace {

using Kind = Network::Node::Kind;
using Phase = Configuration::Phase;

bool hasRepeats(std::vector<int> values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) != values.end();
}

std::set<int> leavingBranches(const Configurations& readers) {
    std::set<int> branches;
    for (const Configuration& reader : readers)
        if (reader.phase == Phase::leaving) branches.insert(reader.branch);
    return branches;
}

} // namespace

Configurations Lookahead::start() const {
    Configurations state;
    for (const Network::Branch& branch : fork_.branches) state.push_back({int(state.size()), branch.entry});
    return state;
}

Set Lookahead::nextTokens(const Configuration& configuration) const {
    return network_.ahead({configuration.node, configuration.stack}, stacks_);
}

std::set<int> Lookahead::readersOfStaleNames(const Configurations& state, int& budget) {
    std::set<int> branches;
    for (const int token : network_.classes)
        for (const Configuration& reader : readersOf(token, state, budget).value_or(Configurations{}))
            if (reader.stale) branches.insert(reader.branch);
    return branches;
}

std::optional<Lookahead::Step> Lookahead::step(const Configurations& state, int token, int& budget) {
    auto readers = readersOf(token, state, budget);
    if (!readers) return std::nullopt;
    const bool readsOn = std::ranges::any_of(leavingBranches(*readers), [&](int branch) {
        const auto* move = findMove(decision_.branches[branch].further, 0, agrt::TokenKind(token));
        return move != nullptr && move->next != agrt::FollowMove::viable;
    });
    if (!isDelicate_) dropOvertaken(*readers);
    if (!readsOn) dropLosers(*readers);

    std::set<Configuration> survivors;
    for (Configuration reader : *readers) {
        reader.node = network_.nodes[reader.node].next.front();
        if (reader.phase == Phase::leaving) reader.phase = Phase::left;
        survivors.insert(reader);
    }
    return Step{
        {survivors.begin(), survivors.end()}, readsOn || leavingBranches(*readers).size() > 1, recurses(*readers)};
}

/// The configurations that stand right before `token`, once every move that reads nothing has been made.
std::optional<Configurations> Lookahead::readersOf(int token, Configurations open, int& budget) {
    Configurations readers;
    std::set<Configuration> visited;
    while (!open.empty()) {
        Configuration at = open.back();
        open.pop_back();
        const Network::Node& node = network_.nodes[at.node];
        if (!node.canEnd && !network_.first[at.node][token]) continue;
        if (at.phase == Phase::inside && at.stack == Stacks::empty && at.node == fork_.branches[at.branch].end)
            at.phase = Phase::leaving;
        if (!visited.insert(at).second) continue;
        if (--budget < 0) return std::nullopt;

        if (node.kind == Kind::call) at.stale |= network_.routines[node.callee].roles.resumes;
        if (node.kind == Kind::end && at.stack != Stacks::empty) {
            const agrt::Roles roles = network_.routines[node.routine].roles;
            at.stale |= roles.isScope || roles.declares;
        }
        const auto moveTo = [&](int next, int stack) {
            open.push_back({at.branch, next, stack, at.phase, at.guessed, at.stale});
        };
        if (node.kind == Kind::tokens) {
            readers.push_back(at);
        } else if (node.kind == Kind::call) {
            moveTo(network_.entries[node.callee], stacks_.push(at.stack, node.next.front()));
        } else if (node.kind == Kind::fork) {
            for (int next : node.next) moveTo(next, at.stack);
        } else if (at.stack != Stacks::empty) {
            moveTo(stacks_.top(at.stack), stacks_.pop(at.stack));
        } else if (network_.follow[node.routine][token]) {
            at.guessed = true;
            for (int next : network_.returns[node.routine]) moveTo(next, Stacks::empty);
        }
    }
    return readers;
}

/// In `if a then if b then c else d`, leaving the inner `if` leads to the same `else` as staying in it. Whatever
/// follows, the branch that stayed matches it too and is longer, so there is no need to look further.
void Lookahead::dropOvertaken(Configurations& readers) const {
    const auto rivals = byFuture(readers);
    std::erase_if(readers, [&](const Configuration& reader) {
        const auto [begin, end] = rivals.equal_range(future(reader.node));
        return reader.phase != Phase::inside && std::any_of(begin, end, [&](const auto& entry) {
                   const Configuration& rival = entry.second;
                   return rival.phase == Phase::inside && (!avoided(rival) || avoided(reader)) &&
                          isOnTopOf(rival.stack, reader.stack);
               });
    });
}

/// A viable branch beats those that are to be avoided, and then those that ended before it.
void Lookahead::dropLosers(Configurations& readers) const {
    if (std::ranges::any_of(readers, [&](const auto& each) { return each.phase != Phase::inside && !avoided(each); }))
        std::erase_if(readers, [&](const Configuration& each) { return avoided(each); });
    if (const auto longer = leavingBranches(readers); !longer.empty())
        std::erase_if(readers,
                      [&](const auto& each) { return each.phase == Phase::left && !longer.contains(each.branch); });
}

std::multimap<int, Configuration> Lookahead::byFuture(const Configurations& configurations) const {
    std::multimap<int, Configuration> result;
    for (const Configuration& each : configurations) result.emplace(future(each.node), each);
    return result;
}

bool Lookahead::isOnTopOf(int stack, int other) const {
    for (; stack != Stacks::empty; stack = stacks_.pop(stack), other = stacks_.pop(other))
        if (other == Stacks::empty || future(stacks_.top(stack)) != future(stacks_.top(other))) return false;
    return true;
}

/// Whether a stack has begun to repeat itself, or two branches are reading the same nested construct.
bool Lookahead::recurses(const Configurations& readers) const {
    const auto rivals = byFuture(readers);
    return std::ranges::any_of(readers, [&](const Configuration& reader) {
        std::vector<int> returns;
        std::vector<int> routines{network_.nodes[reader.node].routine};
        for (int stack = reader.stack; stack != Stacks::empty; stack = stacks_.pop(stack)) {
            returns.push_back(stacks_.top(stack));
            routines.push_back(network_.nodes[returns.back()].routine);
        }
        const auto [begin, end] = rivals.equal_range(future(reader.node));
        const bool shared =
            std::any_of(begin, end, [&](const auto& rival) { return rival.second.branch != reader.branch; });
        return hasRepeats(shared ? routines : returns);
    });
}

} // namespace ag::grammar
