#include "ag/sorts/exposure.hpp"

#include "ag/sorts/occurrence_flow.hpp"
#include "ag/sorts/terms.hpp"

#include <algorithm>
#include <utility>

namespace ag {

using namespace terms;

namespace {

/// By function.
using Generalizers = std::vector<bool>;

bool generalizes(const Term& term, const Generalizers& functions) {
    return term.primitive == Primitive::generalize || (term.op == Op::call && functions[term.index]);
}

Generalizers findGeneralizers(const Spec& spec) {
    Generalizers found(spec.functions.size());
    for (bool grew = true; std::exchange(grew, false);)
        for (std::size_t i = 0; i < found.size(); ++i)
            if (!found[i] &&
                anyTerm(spec.functions[i].body.term, [&](const Term& each) { return generalizes(each, found); }))
                found[i] = grew = true;
    return found;
}

/// The pairs of a nonterminal and a syn attribute that some rule reads.
std::set<std::pair<int, int>> findReadOutputs(const Spec& spec) {
    std::set<std::pair<int, int>> read;
    const OccurrenceFlow flow(spec);
    for (const OccurrenceFlow::Unit& unit : flow.units())
        for (const Term* root : unit.terms)
            forEachTerm(*root, [&](const Term& term) {
                if (term.op != Op::attribute) return;
                for (const OccurrenceFlow::Origin& origin : flow.originsOf(unit, term.operands[0]))
                    if (origin.occurrence() != nullptr) read.emplace(origin.occurrence()->nonterminal, term.index);
            });
    return read;
}

/// Finds the values that go into an alternative's outputs and are known before one `generalize`.
class Leaves {
public:
    Leaves(const Production& production, const Generalizers& functions, const Term& rule)
        : production_(production), functions_(functions), last_(lastChildOf(rule, false)) {}

    std::vector<Term> found;

    void add(const Term& term) {
        if (generalizes(term, functions_) || isReport(term)) return;
        const bool isRead = term.op == Op::variable ||
                            (term.op == Op::attribute && term.operands[0].op == Op::occurrence) || isProjection(term);
        if (isRead && leadsToTypes(term.sort) && lastChildOf(term, true) <= last_) return found.push_back(term);
        if (const Term* const value = definitionOf(term); value != nullptr && followed_.insert(value).second)
            add(*value);
        // What only decides is no part of the value.
        for (const Term& operand : std::span(term.operands).subspan(term.op == Op::choice ? 1 : 0)) add(operand);
    }

private:
    static constexpr int never = 1 << 30;

    /// `E.type`, where E is repeated or optional.
    static bool isProjection(const Term& term) {
        return term.implicit && (term.op == Op::collect || term.op == Op::choice) &&
               !anyTerm(term, [](const Term& each) {
                   return each.op == Op::call || each.op == Op::builtin || each.op == Op::lookUp;
               });
    }

    [[nodiscard]] const Term* definitionOf(const Term& term) const {
        for (const Rule& rule : production_.rules)
            if ((term.op == Op::variable && rule.form == Rule::Form::let && rule.target == term.index) ||
                (term.op == Op::ownAttribute && rule.form == Rule::Form::output && rule.target == term.index))
                return &rule.term;
        return nullptr;
    }

    /// The last item that the term needs. With `isStrict`, `never` if it might need the `generalize` itself.
    int lastChildOf(const Term& whole, bool isStrict) {
        if (const auto known = lastChildren_.find({&whole, isStrict}); known != lastChildren_.end())
            return known->second;
        int& last = lastChildren_[{&whole, isStrict}] = absent;
        const std::set<int> bound = variablesBoundIn(whole);
        forEachTerm(whole, [&](const Term& term) {
            const auto scope = std::ranges::find(production_.scopes, term.index, &Scope::variable);
            if (term.op == Op::occurrence)
                last = std::max(last, production_.occurrences[term.index].item);
            else if (const Term* const value = definitionOf(term))
                last = std::max(last, lastChildOf(*value, isStrict));
            else if (term.op == Op::variable && scope != production_.scopes.end())
                last = std::max(last, scope->endItem - 1);
            else if (isStrict && (generalizes(term, functions_) || term.op == Op::declared ||
                                  (term.op == Op::variable && !bound.contains(term.index))))
                last = never;
        });
        return last;
    }

    const Production& production_;
    const Generalizers& functions_;
    std::map<std::pair<const Term*, bool>, int> lastChildren_;
    std::set<const Term*> followed_;
    int last_;
};

Term after(Term first, Term rest, std::vector<Variable>& variables) {
    const Sort sort = rest.sort;
    const Location where = rest.where;
    const int unread = newVariable(variables, "", first.sort, where).index;
    return invented(indexed(Op::letIn, unread, sort, where, std::move(first), std::move(rest)));
}

/// Goes inside out, so that only the call itself runs while the values are exposed.
void exposeAround(Term& term, const std::vector<Term>& values, const Generalizers& functions,
                  std::vector<Variable>& variables) {
    for (Term& operand : term.operands) exposeAround(operand, values, functions, variables);
    if (!generalizes(term, functions)) return;
    const Location where = term.where;
    const Sort sort = term.sort;
    Term end = invented(builtin(Primitive::endExposing, sorts::boolean, where));
    if (sort.kind == Sort::Kind::nothing) {
        term = invented(statement(Op::block, where, std::move(term), std::move(end)));
    } else {
        const Term result = newVariable(variables, "", sort, where);
        term = invented(
            indexed(Op::letIn, result.index, sort, where, std::move(term), after(std::move(end), result, variables)));
    }
    for (const Term& value : values)
        term = after(whollyInvented(builtin(Primitive::expose, sorts::boolean, where, duplicate(value, variables))),
                     std::move(term), variables);
}

} // namespace

bool leadsToTypes(const Sort& sort) {
    using enum Sort::Kind;
    return sort.kind == type || sort.kind == scope || sort.kind == entry ||
           std::ranges::any_of(sort.inner, leadsToTypes);
}

void exposeOutputs(Spec& spec) {
    const Generalizers functions = findGeneralizers(spec);
    std::optional<std::set<std::pair<int, int>>> read;
    for (Production& production : spec.productions) {
        for (Rule& rule : production.rules) {
            if (!anyTerm(rule.term, [&](const Term& each) { return generalizes(each, functions); })) continue;
            if (!read) read = findReadOutputs(spec);
            Leaves leaves(production, functions, rule.term);
            for (const Rule& output : production.rules)
                if (output.form == Rule::Form::output && leadsToTypes(output.term.sort) &&
                    (spec.attributes[output.target].isChain() ||
                     read->contains({production.nonterminal, output.target})))
                    leaves.add(output.term);
            if (!leaves.found.empty()) exposeAround(rule.term, leaves.found, functions, production.variables);
        }
    }
}

} // namespace ag
