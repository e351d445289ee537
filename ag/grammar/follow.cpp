#include "ag/grammar/follow.hpp"

#include "ag/grammar/race.hpp"

#include <set>

namespace ag::grammar {
namespace {

/// Of the automaton that reads past one branch. Real grammars need a handful.
constexpr std::size_t maxFollowStates = 200;
/// Of one race. The shortest come first, and once they are dealt with the next round finds others.
constexpr int maxHazards = 16;

/// Builds the part of the automaton for what can follow a branch that the races show to matter.
class Follower {
public:
    Follower(const Network& network, const ShortestSentences& shortest, int end)
        : network_(network), shortest_(shortest), walker_(network) {
        stateOf({{end}});
    }

    /// Goes along each way on which the rival leads and is then lost.
    void trace(const Race& race, const Hazard& blank, std::vector<Hazard>& hazards) {
        std::vector<Visit> visits;
        for (const Race::Stage& stage : race.stages)
            for (int step : stage.steps)
                if (race.steps[step].leads) visits.push_back({step, 0, absent});
        std::set<std::pair<int, int>> seen;
        int count = 0;
        for (int index = 0; index < std::ssize(visits); ++index) {
            const Visit visit = visits[index];
            const Race::Step& step = race.steps[visit.step];
            const Set tokens =
                tokens_[visit.state] &
                (step.token != absent ? walker_.only(step.token) : network_.first[network_.entries[step.callee]]);
            if (tokens.none()) {
                isNeeded_ |= visit.previous != absent;
                continue;
            }
            const bool goesOn = step.token != absent && race.stages[step.to].rest.empty();
            const int next = goesOn ? move(visit.state, step.token) : absent;
            if (next == absent && count++ < maxHazards)
                hazards.push_back(describe(race, visits, index, int(tokens.find_first()), blank));
            if (next != absent && seen.emplace(step.to, next).second)
                for (int later : race.stages[step.to].steps) visits.push_back({later, next, index});
        }
    }

    [[nodiscard]] std::vector<agrt::FollowMove> moves() const {
        std::vector<agrt::FollowMove> moves;
        for (int state = 0; isNeeded_ && state < std::ssize(states_); ++state) {
            for (int token : members(tokens_[state])) {
                const auto known = moves_.find({state, token});
                const bool goesOn = known != moves_.end() && known->second != absent;
                moves.push_back({std::uint16_t(state), agrt::TokenKind(token),
                                 goesOn ? std::uint16_t(known->second) : agrt::FollowMove::viable});
            }
        }
        return moves;
    }

private:
    struct Visit {
        int step;
        int state; ///< Before the step.
        int previous;
    };

    /// Gives `absent` where no finite automaton will do.
    int move(int state, int token) {
        const auto [known, added] = moves_.try_emplace({state, token}, absent);
        if (!added) return known->second;
        const Places next =
            walker_.read(walker_.reach(states_[state], walker_.only(token), {.guessesCallers = true}).readers, token);
        const auto isNested = [&](Place place) { return walker_.nesting(place.stack) > 1; };
        if (walker_.isExhausted() || std::ranges::any_of(next, isNested)) return absent;
        return known->second = stateOf(next);
    }

    int stateOf(const Places& places) {
        const auto index = std::ranges::find(states_, places) - states_.begin();
        if (index < std::ssize(states_)) return int(index);
        if (states_.size() == maxFollowStates) return absent;
        states_.push_back(places);
        Set& tokens = tokens_.emplace_back(network_.first.front().size());
        for (const Place place : places) tokens |= network_.ahead(place, walker_.stacks());
        return int(index);
    }

    [[nodiscard]] Hazard describe(const Race& race, const std::vector<Visit>& visits, int last, int lastToken,
                                  Hazard hazard) const {
        std::vector<int> steps;
        for (int index = last; index != absent; index = visits[index].previous) {
            steps.push_back(visits[index].step);
            hazard.afterRival.insert(hazard.afterRival.begin(),
                                     index == last ? lastToken : race.steps[steps.back()].token);
        }
        while (race.steps[steps.back()].from != 0)
            steps.push_back(race.stages[race.steps[steps.back()].from].firstStep);
        std::ranges::reverse(steps);
        addWayToLoss(race, steps);
        for (const int index : steps) {
            const Race::Step& step = race.steps[index];
            append(hazard.tokens, step.token != absent ? Sentence{step.token} : *shortest_.ofRule(step.callee));
            hazard.callers.insert(hazard.callers.end(), step.callers.begin(), step.callers.end());
        }
        hazard.rest = race.stages[race.steps[steps.back()].to].rest;
        return hazard;
    }

    static void addWayToLoss(const Race& race, std::vector<int>& steps) {
        std::vector<std::vector<int>> ways{steps};
        std::set<int> seen;
        for (std::size_t index = 0;; ++index) {
            steps = ways[index];
            const Race::Stage& stage = race.stages[race.steps[steps.back()].to];
            if (!stage.rest.empty()) return;
            for (int step : stage.steps)
                if (seen.insert(race.steps[step].to).second) ways.emplace_back(steps).push_back(step);
        }
    }

    const Network& network_;
    const ShortestSentences& shortest_;
    Walker walker_;
    std::vector<Places> states_;
    std::vector<Set> tokens_; ///< By state: those that can come next.
    std::map<std::pair<int, int>, int> moves_;
    bool isNeeded_ = false; ///< It rules something out after its first token.
};

} // namespace

bool readPastBranches(const Network& network, const ShortestSentences& shortest, int index, Decision& decision,
                      RaceResults& results, int& budget) {
    const Network::Fork& fork = network.forks[index];
    std::vector<Set> starts;
    for (const Network::Branch& branch : fork.branches) starts.push_back(network.ahead(branch.entry));
    const std::optional<Parser>& tails = network.routines[fork.routine].tails;
    const bool isTails = tails && fork.parser == &*tails;
    bool parts = false;
    for (int rival = 0; rival < std::ssize(starts); ++rival) {
        Decision::Branch& branch = decision.branches[rival];
        std::optional<Follower> follower;
        for (int right = 0; right < std::ssize(starts) && (!branch.greedy || isTails); ++right) {
            if (right == rival || !starts[right].intersects(starts[rival])) continue;
            if (branch.avoid && !decision.branches[right].avoid) continue;
            const Race race = runRace(network, fork, decision, right, rival, budget);
            parts |= race.parts;
            if (!follower) follower.emplace(network, shortest, fork.branches[rival].end);
            const std::size_t known = results.hazards.size();
            follower->trace(race, {index, right, rival, {}, {}, {}, {}}, results.hazards);
            if (race.isComplete && results.hazards.size() == known) continue;
            branch.unprovedAgainst.push_back(right);
            results.areComplete = false;
        }
        if (follower) branch.further = follower->moves();
    }
    return parts;
}

} // namespace ag::grammar
