#include "ag/lower/merging.hpp"

namespace ag::lower {

void mergeSteps(Context& context, int production, Storage& storage) {
    const schedule::Timetable& table = context.schedule.productions[production];
    const int count = static_cast<int>(table.steps.size());
    storage.runBy.resize(count);
    storage.stepNumbers.resize(count);

    std::vector<std::set<int>> users(count);
    int nextNumber = agrt::FramePlan::firstOnDemand;
    for (int i = count - 1; i >= 0; --i) {
        const schedule::Step& step = table.steps[i];
        const int completion = i < table.awaited ? agrt::FramePlan::awaited : agrt::FramePlan::remaining;
        // Unifications must keep their order, which only the completion knows.
        if (users[i].empty() || context.facts.hasTypeVariables) users[i].insert(completion);
        const bool isOwn = step.isAskedFor || users[i].size() > 1 ||
                           (*users[i].begin() == agrt::FramePlan::remaining && i < table.awaited);
        storage.runBy[i] = isOwn ? nextNumber++ : *users[i].begin();
        if (isOwn)
            storage.stepNumbers[i] =
                context.number("step " + context.nameOf(production) + " " + step.name, storage.runBy[i]);
        for (const int need : step.needs) users[need].insert(storage.runBy[i]);
    }
}

} // namespace ag::lower
