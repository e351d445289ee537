#include "ag/grammar/simulation.hpp"

#include <agrt/values/token.hpp>

#include <numeric>

namespace ag::grammar {

int Simulation::routine(int index, int position, int level) {
    const std::tuple key(index, position, level);
    if (const auto known = ends_.find(key); known != ends_.end()) return known->second;
    const Routine& routine = plan_.routines[index];
    const int end = match(routine.start, position);
    return ends_[key] = routine.tails ? loop(*routine.tails, end, level) : end;
}

std::vector<int> Simulation::bestBranches(const Parser& parser, const std::vector<int>& candidates, int position) {
    std::map<std::pair<bool, int>, std::vector<int>> ranked;
    for (int candidate : candidates) {
        const Decision::Branch& rules = plan_.decisions[parser.index].branches[candidate];
        const int end = branch(parser, candidate, position);
        if (end != absent && canFollow(rules, end)) ranked[{rules.avoid, -end}].push_back(candidate);
    }
    return ranked.empty() ? std::vector<int>{} : ranked.begin()->second;
}

bool Simulation::canFollow(const Decision::Branch& branch, int position) const {
    if (branch.further.empty()) return std::ranges::binary_search(branch.follow, tokenAt(position));
    for (std::uint16_t state = 0; state != agrt::FollowMove::viable; ++position) {
        const auto* move = findMove(branch.further, state, agrt::TokenKind(tokenAt(position)));
        if (move == nullptr) return false;
        state = move->next;
    }
    return true;
}

int Simulation::match(const Parser& parser, int position) {
    using enum Parser::Form;
    if (position == absent) return absent;
    switch (parser.form) {
    case tokens: return std::ranges::binary_search(parser.tokens, tokenAt(position)) ? position + 1 : absent;
    case call:
        return routine(parser.index, position,
                       parser.level == previousTokenLevel ? levelOfToken(spec_, tokenAt(position - 1)) : parser.level);
    case choice: return branch(parser, decide(parser, position), position);
    case star: return loop(parser, position, 0);
    case plus: return loop(parser, match(parser.parts.front(), position), 0);
    default:
        for (const Parser& part : parser.parts) position = match(part, position);
        return position;
    }
}

int Simulation::branch(const Parser& parser, int index, int position) {
    if (index == absent) return absent;
    if (parser.form != Parser::Form::plus)
        return index < std::ssize(parser.parts) ? match(parser.parts[index], position) : position;
    if (index > 0) return position;
    return match(parser.parts.front(), parser.parts.size() > 1 ? match(parser.parts[1], position) : position);
}

int Simulation::loop(const Parser& parser, int position, int level) {
    while (position != absent) {
        const int taken = decide(parser, position);
        if (taken == std::ssize(plan_.decisions[parser.index].branches) - 1) break;
        if (taken == absent) return absent;
        const int own = plan_.decisions[parser.index].branches[taken].precedence;
        const auto next = precedenceAt(spec_, own > 0 ? own : spec_.tokens[tokenAt(position)].precedence);
        usedPrecedence_ |= level >= next.yieldsFrom;
        if (level >= next.yieldsFrom) return next.chains || level != next.level ? position : absent;
        position = branch(parser, taken, position);
    }
    return position;
}

int Simulation::decide(const Parser& parser, int position) {
    const Decision& decision = plan_.decisions[parser.index];
    if (decision.states.empty()) {
        std::vector<int> all(decision.branches.size());
        std::iota(all.begin(), all.end(), 0);
        return trial(parser, all, position);
    }
    Verdict verdict{Verdict::Kind::deeper, 0};
    for (int ahead = position; verdict.kind == Verdict::Kind::deeper; ++ahead)
        verdict = decision.states[verdict.index][tokenAt(ahead)];
    if (verdict.kind != Verdict::Kind::trial) return verdict.kind == Verdict::Kind::branch ? verdict.index : absent;
    return trial(parser, decision.trials[verdict.index], position);
}

int Simulation::trial(const Parser& parser, const std::vector<int>& candidates, int position) {
    const std::pair key(parser.index, position);
    if (const auto known = winners_.find(key); known != winners_.end()) return known->second;
    const auto best = bestBranches(parser, candidates, position);
    return winners_[key] = best.size() == 1 ? best.front() : absent;
}

int Simulation::tokenAt(int position) const {
    return position >= 0 && position < std::ssize(input_) ? input_[position] : agrt::endOfFile;
}

} // namespace ag::grammar
