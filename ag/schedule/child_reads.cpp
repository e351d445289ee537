#include "ag/schedule/child_reads.hpp"

#include "ag/resolve/sort_algebra.hpp"
#include "ag/sorts/occurrence_flow.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

using Op = Term::Op;

std::vector<std::set<int>> attributesReadByFunctions(const Spec& spec, const std::vector<grammar::Set>& reach) {
    std::vector<std::set<int>> own(spec.functions.size());
    for (std::size_t i = 0; i < own.size(); ++i)
        forEachTerm(spec.functions[i].body.term, [&](const Term& term) {
            if (term.op == Op::attribute) own[i].insert(term.index);
        });
    std::vector<std::set<int>> all = own;
    for (std::size_t i = 0; i < own.size(); ++i)
        for (const int callee : grammar::members(reach[i])) all[i].insert(own[callee].begin(), own[callee].end());
    return all;
}

} // namespace

void findChildReads(const Spec& spec, const std::vector<grammar::Set>& reach, Facts& facts) {
    for (const Production& production : spec.productions)
        facts.attributesRead.emplace_back(production.occurrences.size());
    const OccurrenceFlow flow(spec);
    const auto forEachChild = [&](const OccurrenceFlow::Unit& unit, const Term& nodes, const auto& visit) {
        for (const OccurrenceFlow::Origin& origin : flow.originsOf(unit, nodes))
            if (const Occurrence* const child = origin.occurrence(); child != nullptr && child->nonterminal != absent)
                visit(*origin.unit->production, origin.term->index);
    };
    const auto readOf = [&](const Production& production, int occurrence) -> std::set<int>& {
        return facts.attributesRead[&production - spec.productions.data()][occurrence];
    };
    const auto forEachOf = [&](Op op, const auto& visit) {
        for (const OccurrenceFlow::Unit& unit : flow.units())
            for (const Term* whole : unit.terms)
                forEachTerm(*whole, [&](const Term& term) {
                    if (term.op == op) visit(unit, term);
                });
    };

    forEachOf(Op::attribute, [&](const OccurrenceFlow::Unit& unit, const Term& term) {
        if (std::ranges::any_of(flow.originsOf(unit, term.operands[0]), &OccurrenceFlow::Origin::isFile))
            facts.nonterminalsRead[&term].insert(0);
        forEachChild(unit, term.operands[0], [&](const Production& production, int occurrence) {
            readOf(production, occurrence).insert(term.index);
            facts.nonterminalsRead[&term].insert(production.occurrences[occurrence].nonterminal);
            if (&production == unit.production) facts.childReads[&term].push_back({occurrence, term.index});
        });
    });

    const std::vector<std::set<int>> byFunction = attributesReadByFunctions(spec, reach);
    forEachOf(Op::call, [&](const OccurrenceFlow::Unit& unit, const Term& term) {
        for (const Term& argument : term.operands) {
            if (unit.production == nullptr || !sorts::holdsOccurrence(argument.sort)) continue;
            forEachChild(unit, argument, [&](const Production& production, int occurrence) {
                for (const int attribute : readOf(production, occurrence))
                    if (&production == unit.production && byFunction[term.index].contains(attribute))
                        facts.childReads[&term].push_back({occurrence, attribute});
            });
        }
    });
}

} // namespace ag::schedule
