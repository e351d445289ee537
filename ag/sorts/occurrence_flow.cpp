#include "ag/sorts/occurrence_flow.hpp"

#include "ag/sorts/terms.hpp"

#include <utility>

namespace ag {

using terms::Op;

namespace {

bool isLoad(const Term& term) {
    return term.op == Op::builtin && (term.primitive == Primitive::load || term.primitive == Primitive::loadLazily);
}

/// A Token that has been stored or made is no longer any occurrence of this alternative.
bool isFromElsewhere(const Term& term) {
    return sorts::holdsOccurrence(term.sort) &&
           (term.op == Op::attribute || term.op == Op::ownAttribute || term.op == Op::inherited ||
            term.op == Op::childInput || term.primitive == Primitive::nameAt);
}

bool isOrigin(const Term& term) {
    return isLoad(term) || term.op == Op::occurrence || term.op == Op::here || isFromElsewhere(term) ||
           (term.op == Op::place && !sorts::holdsOccurrence(term.operands[0].sort));
}

} // namespace

const Occurrence* OccurrenceFlow::Origin::occurrence() const {
    return term->op == Op::occurrence ? &unit->production->occurrences[term->index] : nullptr;
}

bool OccurrenceFlow::Origin::isFile() const { return isLoad(*term); }

OccurrenceFlow::OccurrenceFlow(const Spec& spec) {
    addUnits(spec);
    for (const Unit& unit : units_)
        for (const Term* root : unit.terms)
            forEachTerm(*root, [&](const Term& term) {
                if (!isOrigin(term)) return;
                originOfTerm_[&term] = sizeOf(origins_);
                origins_.push_back({&unit, &term});
            });
    while (std::exchange(changed_, false))
        for (Unit& unit : units_) propagate(unit);
}

void OccurrenceFlow::addUnits(const Spec& spec) {
    for (const Function& function : spec.functions) units_.push_back({nullptr, sizeOf(units_), {&function.body.term}});
    for (const Production& production : spec.productions) {
        Unit& unit = units_.emplace_back(Unit{&production});
        for (const Rule& rule : production.rules) unit.terms.push_back(&rule.term);
        for (const Scope& scope : production.scopes)
            if (scope.base) unit.terms.push_back(&*scope.base);
    }
}

std::vector<OccurrenceFlow::Origin> OccurrenceFlow::originsOf(const Unit& unit, const Term& term) const {
    std::vector<Origin> origins;
    for (const int source : sources(unit, term)) origins.push_back(origins_[source]);
    return origins;
}

std::set<int> OccurrenceFlow::sources(const Unit& unit, const Term& term) const {
    const auto known = [&](const std::map<int, std::set<int>>& sets) {
        const auto found = sets.find(term.index);
        return found == sets.end() ? std::set<int>{} : found->second;
    };
    const bool leadsToYield =
        term.op == Op::forEach || term.op == Op::yield || term.op == Op::choice || term.op == Op::block;
    if (!sorts::holdsOccurrence(term.sort) && !(leadsToYield && term.sort.kind == Sort::Kind::nothing)) return {};
    if (isOrigin(term)) return {originOfTerm_.at(&term)};
    if (term.op == Op::variable) return known(unit.variables);
    if (term.op == Op::call) return known(results_);
    if (terms::isReport(term)) return {};
    if (term.op == Op::letIn || term.op == Op::forEach) return sources(unit, term.operands.back());
    std::set<int> all;
    for (const Term& operand : term.operands) all.merge(sources(unit, operand));
    return all;
}

void OccurrenceFlow::feed(std::set<int>& into, const Unit& unit, const Term& value) {
    for (const int source : sources(unit, value)) changed_ |= into.insert(source).second;
}

void OccurrenceFlow::propagate(Unit& unit) {
    for (const Term* root : unit.terms) forEachTerm(*root, [&](const Term& term) { propagate(unit, term); });
    if (unit.function != absent && sorts::holdsOccurrence(unit.terms[0]->sort))
        feed(results_[unit.function], unit, *unit.terms[0]);
    if (!unit.production) return;
    for (const Rule& rule : unit.production->rules)
        if (rule.form == Rule::Form::let) feed(unit.variables[rule.target], unit, rule.term);
}

void OccurrenceFlow::propagate(Unit& unit, const Term& term) {
    const std::vector<Term>& operands = term.operands;
    switch (term.op) {
    case Op::let:
    case Op::letIn: return feed(unit.variables[term.index], unit, operands[0]);
    case Op::is:
        for (const int bound : terms::variablesBoundIn(operands[1])) feed(unit.variables[bound], unit, operands[0]);
        return;
    case Op::forEach:
        for (std::size_t i = 0; i + 1 < operands.size(); i += 2)
            feed(unit.variables[operands[i].index], unit, operands[i + 1]);
        return;
    case Op::call:
        for (int i = 0; i < sizeOf(operands); ++i) feed(units_[term.index].variables[i], unit, operands[i]);
        return;
    default: return;
    }
}

} // namespace ag
