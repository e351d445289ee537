#include "ag/sorts/blame.hpp"

#include "ag/sorts/complaint.hpp"
#include "ag/sorts/terms.hpp"

namespace ag {

using namespace terms;

namespace {

/// `a && b` is two demands, and so is `!(a || b)`.
void split(const Term& condition, bool wanted, std::vector<Demand>& demands) {
    const Term* core = &condition;
    bool coreWanted = wanted;
    for (; core->op == Op::negation; core = &core->operands[0]) coreWanted = !coreWanted;
    if (core->op != (coreWanted ? Op::both : Op::either))
        return demands.push_back({&condition, wanted, core, coreWanted});
    for (const Term& operand : core->operands) split(operand, coreWanted, demands);
}

Term conditionOf(const Demand& demand) {
    return demand.coreWanted ? *demand.core : wrap(Op::negation, sorts::boolean, *demand.core);
}

using Inputs = std::set<std::pair<Op, int>>;

Inputs inputsOf(const Term& term) {
    Inputs inputs;
    forEachTerm(term, [&](const Term& each) {
        if (each.op == Op::occurrence || each.op == Op::variable) inputs.emplace(each.op, each.index);
    });
    return inputs;
}

/// Whether a demand makes sense only if the earlier ones hold. If it does not, both operands of `true + false` are
/// blamed; if it does, `t is array && t.of == int` stops at the first.
bool buildsOn(const Term& demand, const Term& earlier) {
    const Inputs inputs = inputsOf(demand);
    return inputs.empty() || mayFail(demand) || readsAny(demand, variablesBoundIn(earlier)) ||
           std::ranges::any_of(inputsOf(earlier), [&](const auto& input) { return inputs.contains(input); });
}

Term guarded(const Term& guard, Term value, Term otherwise) {
    const Sort sort = value.sort;
    return make(Op::choice, sort, guard.where, guard, std::move(value), std::move(otherwise));
}

} // namespace

Term blame(Choice choice, const Spec& spec, std::vector<Variable>& variables, Location where) {
    if (anyTerm(*choice.condition, isBroken)) return broken(where);
    std::vector<Demand> demands;
    split(*choice.condition, !choice.outcome, demands);
    Term result = make(Op::blame, sorts::open, where);
    std::optional<Term> earlier;
    for (const Demand& demand : demands) {
        const Term condition = conditionOf(demand);
        auto [place, message] = complain(demand, spec);
        Term test = condition;
        if (earlier && buildsOn(condition, *earlier)) {
            const std::set<int> bound = variablesBoundIn(*earlier);
            test = guarded(*earlier, condition, constant(Op::boolean, 1, sorts::boolean, where));
            if (readsAny(place, bound)) place = here(where);
            if (readsAny(message, bound)) message = guarded(*earlier, std::move(message), text("", where));
        }
        for (Term* operand : {&test, &place, &message})
            result.operands.push_back(whollyInvented(duplicate(std::move(*operand), variables)));
        earlier = earlier ? make(Op::both, sorts::boolean, where, std::move(*earlier), condition) : condition;
    }
    return result;
}

} // namespace ag
