#include "ag/grammar/foresight.hpp"

#include "ag/grammar/automaton.hpp"
#include "ag/grammar/contexts.hpp"
#include "ag/grammar/lost_sentence.hpp"

namespace ag::grammar {
namespace {

/// The shortest are kept.
constexpr std::size_t maxHazardsForRound = 200;

Foresight examine(const Spec& spec, Draft draft, int& budget) {
    Foresight result{std::move(draft), {}};
    Plan& plan = result.draft.plan;
    const ShortestSentences shortest(plan.routines);
    result.network = buildNetwork(plan, shortest, spec.tokens.size());
    for (int index = 0; index < std::ssize(plan.decisions); ++index) {
        Decision& decision = plan.decisions[index];
        findFollowSets(result.network, result.network.forks[index], decision);
        const bool parts = readPastBranches(result.network, shortest, index, decision, result.races, budget);
        const int original = plan.routines[result.network.forks[index].routine].original;
        result.isDelicate.push_back(
            (parts && std::ranges::count(plan.routines, original, &Routine::original) > 1) ||
            std::ranges::any_of(decision.branches, [](const auto& branch) { return !branch.further.empty(); }));
    }
    std::vector<Hazard>& hazards = result.races.hazards;
    std::ranges::stable_sort(hazards, {}, [](const Hazard& each) { return each.tokens.size(); });
    if (hazards.size() > maxHazardsForRound) hazards.resize(maxHazardsForRound);
    std::erase_if(hazards,
                  [&](const Hazard& each) { return isReadAnotherWay(spec, plan, result.network, shortest, each); });
    for (const Hazard& hazard : hazards) result.isDelicate[hazard.decision] = true;
    return result;
}

} // namespace

Foresight addForesight(const Spec& spec, const Draft& draft) {
    int budget = maxVisitsForRaces;
    Foresight result = examine(spec, draft, budget);
    if (result.races.hazards.empty()) return result;
    const Network network = buildNetwork(draft.plan, ShortestSentences(draft.plan.routines), spec.tokens.size());
    Contexts contexts(draft, network);
    for (int round = 0; round < maxCopyingRounds; ++round) {
        bool isNew = false;
        for (const Hazard& hazard : result.races.hazards) {
            const Network::Fork& fork = network.forks[result.draft.sources[hazard.decision].original];
            isNew |= contexts.ask(fork.branches[hazard.rival].end, hazard.afterRival);
        }
        auto copied = isNew ? contexts.makeCopies(maxRoutineCopies) : std::nullopt;
        if (!copied || copied->plan.routines.size() == result.draft.plan.routines.size()) break;
        Foresight next = examine(spec, std::move(*copied), budget);
        if (budget <= 0) break; // Its races were not all run.
        result = std::move(next);
    }
    return result;
}

} // namespace ag::grammar
