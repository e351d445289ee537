#include "ag/schedule/schedule.hpp"

#include "ag/codes.hpp"
#include "ag/grammar/plan.hpp"
#include "ag/schedule/splitting.hpp"
#include "ag/schedule/timetable.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

/// Every pair of steps may be compared, and a real alternative has a few dozen.
constexpr std::size_t maxRulesAndSymbols = 1000;

void checkSizes(const Spec& spec, agrt::Diagnostics& diagnostics) {
    for (const Production& production : spec.productions)
        if (production.rules.size() + production.occurrences.size() > maxRulesAndSymbols)
            diagnostics.push_back({production.where, SpecCode("limit"),
                                   "this alternative has more than the limit of " + std::to_string(maxRulesAndSymbols) +
                                       " rules and symbols"});
}

std::vector<Split> makeTimetables(const Spec& spec, Schedule& schedule, agrt::Diagnostics& problems) {
    std::vector<Split> splits;
    schedule.productions.clear();
    for (int i = 0; i < std::ssize(spec.productions); ++i) {
        std::set<int> occurrences;
        schedule.productions.push_back(makeTimetable(spec, schedule.facts, i, occurrences, problems));
        for (const int occurrence : occurrences) splits.push_back({i, occurrence});
    }
    problems.insert(problems.end(), schedule.facts.problems.begin(), schedule.facts.problems.end());
    return splits;
}

/// Each round splits at least one more nonterminal, so this ends.
void splitAll(const Spec& spec, Schedule& schedule, std::vector<Split> splits, agrt::Diagnostics& problems) {
    while (!splits.empty()) {
        for (const auto [production, occurrence] : splits) split(spec, schedule.facts, production, occurrence);
        updateFacts(spec, schedule.facts);
        problems.clear();
        splits = makeTimetables(spec, schedule, problems);
    }
}

} // namespace

int Timetable::find(Step::Kind kind, int index) const {
    const auto found =
        std::ranges::find_if(steps, [&](const Step& step) { return step.kind == kind && step.index == index; });
    return found != steps.end() ? static_cast<int>(found - steps.begin()) : absent;
}

bool Timetable::reveals(int declaration) const {
    const auto revealsIt = [&](const Step& step) {
        return step.kind == Step::Kind::reveal && step.index == declaration;
    };
    return std::ranges::any_of(hooks, [&](const auto& steps) { return std::ranges::any_of(steps, revealsIt); });
}

bool Schedule::defersAnything() const {
    return std::ranges::any_of(productions, [](const Timetable& table) { return table.deferred.has_value(); });
}

Schedule scheduleRules(const Spec& spec, agrt::Diagnostics& diagnostics) {
    Schedule schedule{gatherFacts(spec), std::vector<Timetable>(spec.productions.size())};
    agrt::Diagnostics problems;
    checkSizes(spec, problems);
    if (problems.empty()) {
        std::vector<Split> splits = makeTimetables(spec, schedule, problems);
        agrt::Diagnostics cycles;
        if (schedule.defersAnything()) {
            const Flows flows(spec, schedule.facts);
            for (int i = 0; i < std::ssize(spec.productions); ++i) flows.reportCycle(i, cycles);
        }
        cycles.empty() ? splitAll(spec, schedule, std::move(splits), problems) : problems.swap(cycles);
    }
    diagnostics.insert(diagnostics.end(), problems.begin(), problems.end());
    return schedule;
}

std::optional<Schedule> scheduleExactly(const Spec& spec, Schedule first, agrt::Diagnostics& diagnostics) {
    if (!first.defersAnything() && std::ranges::none_of(first.productions, &Timetable::revealsEarly)) return {};
    const Flows flows(spec, first.facts);
    std::vector<Split> splits = findSplits(spec, first, flows);
    if (splits.empty()) return {};
    for (; !splits.empty() && diagnostics.empty(); splits = findSplits(spec, first, flows))
        splitAll(spec, first, std::move(splits), diagnostics);
    return first;
}

std::vector<int> sharableItems(const Schedule& schedule) {
    std::vector<int> counts;
    for (const Timetable& table : schedule.productions) {
        if (table.deferred || table.hooks.empty()) {
            counts.push_back(grammar::deferredProduction);
            continue;
        }
        const auto busy =
            std::find_if(table.hooks.begin(), table.hooks.end() - 1, [](auto& steps) { return !steps.empty(); });
        counts.push_back(static_cast<int>(busy - table.hooks.begin()));
    }
    return counts;
}

} // namespace ag::schedule
