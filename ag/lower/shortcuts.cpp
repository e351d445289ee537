#include "ag/lower/shortcuts.hpp"

#include <algorithm>

namespace ag::lower {

namespace {

using Form = Parser::Form;

/// The routine that does all the work of this branch, which itself only tells the observer.
RoutineId soleWorker(const Checker& checker, const Parser& branch) {
    if (branch.form != Form::frame || checker.frames[branch.frame].releasesLists) return {};
    const std::vector<Parser>& parts = branch.parts[0].parts;
    if (branch.parts[0].form != Form::sequence || parts.size() != 2) return {};
    const Parser& child = parts[0];
    const bool onlyPassesOn = child.form == Form::child && child.into == Parser::ownNode && !child.before &&
                              !child.after && checker.procedures[parts[1].after].body.size() == 1;
    return onlyPassesOn && !checker.routines[child.routine].info.ranked ? child.routine : RoutineId{};
}

struct Way {
    RoutineId to{};
    std::vector<std::uint8_t> tokens{};

    [[nodiscard]] std::ptrdiff_t width() const { return std::ranges::count(tokens, 1); }
};

Way widestWay(const Checker& checker, const Routine& routine) {
    Way widest;
    if (routine.tails || routine.start.form != Form::choice) return widest;
    const agrt::Decision& decision = *routine.start.decision;
    for (std::size_t branch = 0; branch < routine.start.parts.size(); ++branch) {
        Way way{soleWorker(checker, routine.start.parts[branch])};
        if (!way.to) continue;
        for (const std::uint16_t verdict : decision.verdicts.first(decision.tokenKinds))
            way.tokens.push_back(verdict == branch ? 1 : 0);
        if (way.width() > widest.width()) widest = std::move(way);
    }
    return widest;
}

} // namespace

void findShortcuts(Checker& checker, Tables& tables) {
    std::vector<Way> ways;
    for (const Routine& routine : checker.routines) ways.push_back(widestWay(checker, routine));
    for (int i = 0; i < checker.routines.size(); ++i) {
        Way way = ways[i];
        // No grammar leads from a routine back to itself without a token, so this ends.
        while (way.to && ways[way.to.index].to) {
            Way longer = ways[way.to.index];
            std::ranges::transform(longer.tokens, way.tokens, longer.tokens.begin(), std::bit_and());
            if (longer.width() <= way.width() / 4) break;
            way = std::move(longer);
        }
        if (way.to) checker.routines[{i}].shortcut = {way.to, tables.keepAll(std::move(way.tokens))};
    }
}

} // namespace ag::lower
