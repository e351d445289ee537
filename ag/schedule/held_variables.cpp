#include "ag/schedule/held_variables.hpp"

#include "ag/sorts/exposure.hpp"

#include <algorithm>
#include <utility>

namespace ag::schedule {

namespace {

bool generalizes(const Facts& facts, const Production& production) {
    return std::ranges::any_of(production.rules,
                               [&](const Rule& rule) { return effectsOf(facts, rule.term).generalizes; });
}

/// The nonterminals whose entries can outlive an alternative above them that generalizes.
std::set<int> leakingPastGeneralize(const Spec& spec, const Facts& facts) {
    std::set<int> leaking;
    for (bool grew = true; std::exchange(grew, false);)
        for (const Production& production : spec.productions) {
            if (!leaking.contains(production.nonterminal) && !generalizes(facts, production)) continue;
            for (const Occurrence& child : production.occurrences)
                if (child.nonterminal != absent &&
                    escapes(production, child.item, facts.nonterminals[child.nonterminal].leaked))
                    grew |= leaking.insert(child.nonterminal).second;
        }
    return leaking;
}

/// Whether the entry is what its alternative generalizes for, as in `id.type = t; id.type after = generalize(t);`.
bool getsScheme(const Facts& facts, const Production& production, const Term& equation) {
    bool found = false;
    for (const Rule& rule : production.rules)
        forEachTerm(rule.term, [&](const Term& other) {
            if (other.op == Term::Op::setEntry && other.index == equation.index &&
                other.operands[0].index == equation.operands[0].index)
                found = found || other.number != 0 || effectsOf(facts, rule.term).generalizes;
        });
    return found;
}

} // namespace

std::map<const Term*, bool> findHeldVariables(const Spec& spec, const Facts& facts) {
    std::map<const Term*, bool> held;
    if (std::ranges::none_of(spec.productions, [&](auto& each) { return generalizes(facts, each); })) return held;
    const std::set<int> leaking = leakingPastGeneralize(spec, facts);
    for (const Production& production : spec.productions) {
        const auto visit = [&](const Term& term) {
            if (term.op != Term::Op::setEntry || !leadsToTypes(spec.entryAttributes[term.index].sort)) return;
            const Declaration& declaration = production.declarations[term.operands[0].index];
            const bool leaksFromAbove = leaking.contains(production.nonterminal);
            // An entry that will get a scheme holds on only to what is left once that is made.
            const bool isExposed = getsScheme(facts, production, term)
                                       ? leaksFromAbove && (term.number != 0 || effectsOf(facts, term).generalizes)
                                       : leaksFromAbove || generalizes(facts, production);
            const bool leaks = isExposed && escapesAs(production, declaration.item, spaceOf(declaration)) != absent;
            if (leaks || facts.nonterminals[production.nonterminal].framed) held[&term] = leaks;
        };
        for (const Rule& rule : production.rules) forEachTerm(rule.term, visit);
    }
    return held;
}

} // namespace ag::schedule
