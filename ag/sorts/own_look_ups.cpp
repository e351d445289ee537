#include "ag/sorts/own_look_ups.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ag {

namespace {

/// Null unless the origin is a token whose entry in the namespace becomes visible after it.
const Declaration* laterEntryOf(const OccurrenceFlow::Origin& origin, int space) {
    if (origin.occurrence() == nullptr) return nullptr;
    for (const Declaration& each : origin.unit->production->declarations)
        if (each.occurrence == origin.term->index && each.space == space &&
            each.visible != Declaration::Visible::hoisted)
            return &each;
    return nullptr;
}

void warnOfLookUp(const Spec& spec, const OccurrenceFlow& flow, const OccurrenceFlow::Unit& unit, const Term& lookUp,
                  Problems& problems) {
    const Term& key = lookUp.operands[0];
    for (const auto& origin : flow.originsOf(unit, key.op == Term::Op::textOf ? key.operands[0] : key)) {
        if (laterEntryOf(origin, lookUp.index) == nullptr) continue;
        problems.warning(origin.unit == &unit ? lookUp.where : origin.term->where, "not-visible",
                         fmt::format("this looks '{0}' up where its own entry is not visible yet; '{0}' by itself is "
                                     "that entry, and '{1}[{0}]?' an earlier one if there is any",
                                     origin.occurrence()->name, spec.namespaces[lookUp.index].name));
    }
}

} // namespace

void warnOfOwnLookUps(const Spec& spec, const OccurrenceFlow& flow, Problems& problems) {
    for (const OccurrenceFlow::Unit& unit : flow.units())
        for (const Term* root : unit.terms)
            forEachTerm(*root, [&](const Term& term) {
                if (term.op == Term::Op::lookUp && term.operands.size() == 1)
                    warnOfLookUp(spec, flow, unit, term, problems);
            });
}

} // namespace ag
