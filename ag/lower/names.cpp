// The part of TermLowering that depends on the current scope.
#include "ag/lower/terms.hpp"

#include <agrt/names/look_up.hpp>

#include <algorithm>

namespace ag::lower {

using Op = Term::Op;
using enum Primitive;

void TermLowering::enterScopeAround(int occurrence) {
    if (context_.facts.nonterminals[production_->nonterminal].awaitsNames)
        out_.once({Op::lookUp, absent, {}}, [&] { return out_.call(awaitNames, {self}); });
    const int scope =
        occurrence != absent ? schedule::scopeOver(*production_, production_->occurrences[occurrence].item) : absent;
    out_.call(enterScope, {scope != absent ? storage_->scopes[scope] : out_.call(outerScope, {self})});
}

Operand TermLowering::inScopeOf(const Term& term, const std::function<Operand()>& compute) {
    int token = absent;
    int scope = absent;
    for (const Term& operand : term.operands) {
        if (production_ == nullptr || scope != absent) break;
        token = schedule::tokenOccurrence(*production_, operand);
        if (token != absent) scope = schedule::scopeOver(*production_, production_->occurrences[token].item);
    }
    // A deferred step stays where it is, for going back after each look-up could take quadratic time.
    if (isDeferred_) enterScopeAround(token);
    if (isDeferred_ || scope == absent) return compute();

    const Operand before = out_.call(currentScope, {});
    out_.call(enterScope, {storage_->scopes[scope]});
    const Operand result = compute();
    out_.call(enterScope, {before});
    return result;
}

Operand TermLowering::call(const Term& term) {
    const Term& body = spec_.functions[term.index].body.term;
    if (spec_.functions[term.index].isConstant && body.op == Op::text) return value(body);
    Operands arguments = values(term.operands);
    arguments.insert(arguments.begin(), out_.here);
    const auto invoke = [&] { return out_.invoke(context_.functions[term.index], arguments, slotTypeOf(term.sort)); };
    return context_.facts.functions[term.index].seesNames ? inScopeOf(term, invoke) : invoke();
}

Operand TermLowering::lookUp(const Term& term) {
    const bool isOverloaded = spec_.namespaces[term.index].overloadedBy != absent;
    const bool byText = term.operands[0].sort.kind == Sort::Kind::text;
    const bool inValue = term.operands.size() == 2;
    constexpr std::array forms{Primitive::lookUp, lookUpText,      lookUpIn,    lookUpTextIn,
                               overloads,         overloadsOfText, overloadsIn, overloadsOfTextIn};
    const Primitive form = forms.at((isOverloaded ? 4 : 0) + (inValue ? 2 : 0) + (byText ? 1 : 0));

    Operands arguments = values(term.operands);
    arguments.push_back(context_.space(term.index));
    arguments.push_back(term.op == Op::lookUp ? context_.number("miss reported", std::size_t(agrt::Miss::reported))
                                              : context_.number("miss silent", std::size_t(agrt::Miss::silent)));
    const auto find = [&] { return out_.call(form, arguments); };
    return as(slotTypeOf(term.sort),
              out_.once({term.op, absent, arguments}, [&] { return inValue ? find() : inScopeOf(term, find); }));
}

void TermLowering::contribute(const Term& term) {
    const Operand entry = out_.shared(value(term.operands[0]));
    const Operand added = value(term.operands[1]);
    const Operand attribute = context_.entryAttribute(term.index);
    const Sort& sort = term.operands[1].sort;
    Operands arguments{out_.call(collectedSoFar, {entry, attribute}, added.type), added};
    if (infoOf(term.primitive).takesSort) arguments.insert(arguments.begin(), context_.sort(sort));
    Operand total = out_.call(term.primitive, std::move(arguments));
    if (schedule::holdsList(sort)) total = out_.call(keep, {context_.sort(sort), total});
    out_.call(updateCollected, {entry, attribute, total});
}

Operand TermLowering::scopeAround(int item) {
    if (const int scope = schedule::scopeOver(*production_, item); scope != absent) return storage_->scopes[scope];
    if (isDeferred_) return out_.call(outerScope, {self});
    return firstOpened != absent ? out_.call(parentScope, {storage_->scopes[firstOpened]})
                                 : out_.call(currentScope, {});
}

Operand TermLowering::visibleFrom(int declaration, bool isVisibleAtOnce) {
    if (production_->declarations[declaration].visible == Declaration::Visible::hoisted)
        return context_.number("hoisted", agrt::Scopes::hoisted);
    if (isDeferred_ && storage_->visibleFrom[declaration]) return storage_->visibleFrom[declaration];
    return isVisibleAtOnce ? out_.call(endOf, {self}) : context_.number("not yet", agrt::Scopes::notYet);
}

Operand TermLowering::declare(const Term& term) {
    const Declaration& declaration = production_->declarations[term.index];
    const auto waiting = storage_->unrevealed.find(term.index);
    const bool waits = waiting != storage_->unrevealed.end();
    Operands arguments = values(term.operands);
    if (!declaration.isRemote) arguments.push_back(scopeAround(declaration.item));
    arguments.push_back(context_.space(declaration.space));
    arguments.push_back(visibleFrom(term.index, !waits));
    const Operand entry = out_.shared(out_.call(declaration.isRemote ? declareRemote : declareFrom, arguments));
    out_.forgetResults();
    if (waits) out_.move(waiting->second, out_.call(append, {waiting->second, entry}));
    if (!isDeferred_) return entry;
    const Term& rule = production_->rules[schedule::declaringRule(*production_, term.index)].term;
    out_.call(context_.facts.firstTerms.contains(&rule) ? defineFirst : defineOnDemand,
              {entry, self, context_.number("", term.index)});
    return entry;
}

void TermLowering::setEntry(const Term& term) {
    const Operand entry = value(term.operands[0]);
    const Operand attribute = context_.entryAttribute(term.index);
    out_.call(defineAttribute, {entry, attribute, lasting(term.operands[1])});
    out_.forgetResults();
    if (const auto held = context_.facts.heldVariables.find(&term); held != context_.facts.heldVariables.end())
        out_.call(holdVariables, {entry, attribute, context_.boolean(held->second)});
    if (term.number == 0 && std::ranges::count(spec_.namespaces, term.index, &Namespace::overloadedBy) != 0)
        out_.call(checkOverload, {entry, attribute});
}

} // namespace ag::lower
