// The part of AlternativeLowering for the steps that the schedule lists.
#include "ag/lower/alternative.hpp"
#include "ag/model/wording.hpp"

#include <algorithm>

namespace ag::lower {

using Kind = schedule::Step::Kind;
using Count = Occurrence::Count;
using enum Primitive;

AlternativeLowering::AlternativeLowering(Context& context, int production, const Storage& storage)
    : storage(storage), context_(context), spec_(context.spec), index_(production),
      production_(spec_.productions[production]), table_(context.schedule.productions[production]),
      own_(context.facts.nonterminals[production_.nonterminal]) {}

ProcedureId AlternativeLowering::procedure(Purpose purpose, int index, const std::string& name,
                                           const std::function<void(Builder&)>& fill) {
    const auto [made, isNew] = made_.try_emplace({purpose, index});
    if (!isNew) return made->second;
    Builder out(context_, Procedure{.name = name, .frame = storage.frame});
    fill(out);
    return made->second = out.finishUnlessEmpty();
}

std::string AlternativeLowering::comment() const {
    std::string text = headingOf(spec_, production_);
    Location previous;
    for (const Rule& each : production_.rules)
        if (!each.term.implicit && std::exchange(previous, each.where) != each.where)
            text += "\n    " + oneLine(each.where.text());
    return text;
}

const schedule::NonterminalFacts& AlternativeLowering::factsOf(int occurrence) const {
    return context_.facts.nonterminals[production_.occurrences[occurrence].nonterminal];
}

Operand AlternativeLowering::output(Operand node, int attribute) const {
    return context_.member(node, context_.nodes.outputs[attribute]);
}

std::map<int, Operand> AlternativeLowering::inputsOf(int occurrence) const {
    std::map<int, Operand> inputs;
    for (std::size_t i = 0; const Rule& each : production_.rules) {
        if (each.form == Rule::Form::input && each.occurrence == occurrence && !spec_.attributes[each.target].isChain())
            inputs[each.target] = storage.inputs[i];
        ++i;
    }
    return inputs;
}

void AlternativeLowering::startFrame(Builder& out, std::set<Operand>& started) const {
    const auto startList = [&](Operand list) {
        if (list && started.insert(list).second) out.move(list, out.call(noItems, {}));
    };
    for (std::size_t i = 0; const KeptOccurrence& kept : storage.occurrences) {
        const Count count = production_.occurrences[i++].count;
        for (const auto& [attribute, column] : kept.columns) startList(column);
        if (count == Count::many) startList(kept.value);
        if (count == Count::optional && kept.value && started.insert(kept.value).second)
            out.set(kept.value, context_.none());
    }
    for (const auto& [first, children] : storage.repetitions) startList(children);
    for (const auto& [declaration, entries] : storage.unrevealed) startList(entries);
    // A deferred frame starts with zeros.
    if (table_.deferred) return;
    for (const Term* report : table_.postponed) out.set(storage.postponed.at(report), context_.boolean(false));
}

ProcedureId AlternativeLowering::action(int item) {
    const bool isLast = item == std::ssize(production_.items);
    const std::string name = "on " + context_.nameOf(index_) + (isLast ? "" : " item " + std::to_string(item + 1));
    return procedure(Purpose::action, item, name, [&](Builder& out) {
        TermLowering terms(out, index_, storage);
        for (const Step& step : table_.hooks[item]) lower(step, out, terms);
        if (!isLast || table_.deferred) return;
        context_.checker.procedures[out.id].comment = comment();
        out.call(completeNode, {self, context_.number("alternative " + context_.nameOf(index_), index_)});
    });
}

void AlternativeLowering::lower(const Step& step, Builder& out, TermLowering& terms) {
    terms.firstOpened = firstOpened_;
    switch (step.kind) {
    case Kind::open: return open(step.index, out);
    case Kind::leave: return leave(step.index, out);
    case Kind::finish: return finish(out);
    case Kind::declare:
    case Kind::declareEarly: return declare(step, out, terms);
    case Kind::rule: return namingRule(step.index, out, [&] { rule(step.index, out, terms); });
    case Kind::extend: return extend(step.index, out, terms);
    case Kind::reveal: return reveal(step.index, out);
    case Kind::beginDefinition:
    case Kind::endDefinition:
        if (context_.schedule.defersAnything())
            out.call(step.kind == Kind::beginDefinition ? beginDefinition : endDefinition, {});
        return;
    case Kind::feed: return out.set(context_.global(production_.rules[step.index].target), storage.inputs[step.index]);
    case Kind::report:
        return out.branch(storage.postponed.at(step.term), Test::isTrue, [&] { terms.report(*step.term); });
    default: return;
    }
}

void AlternativeLowering::open(int scope, Builder& out) {
    const Scope& opened = production_.scopes[scope];
    const Operand begin = out.call(opened.firstItem == 0 ? beginOf : endOf, {self});
    const bool isTop = production_.nonterminal == 0 && context_.facts.startIsTop && scope == 0 && !opened.onward &&
                       opened.spaces.empty();
    const Primitive opener = opened.variable != absent ? openKeptScope : isTop ? openTopScope : openScope;
    out.move(storage.scopes[scope], out.call(opener, {begin}));
    if (firstOpened_ == absent) firstOpened_ = scope;
    if (opened.spaces.empty()) return;
    std::uint32_t passes = ~0U;
    for (const int space : opened.spaces) passes &= ~(1U << space);
    out.call(restrictScope, {storage.scopes[scope], context_.number("", passes)});
}

void AlternativeLowering::extend(int scope, Builder& out, TermLowering& terms) const {
    const Scope& own = production_.scopes[scope];
    const Operands arguments{storage.scopes[scope], terms.value(*own.base)};
    if (own.reopens) return out.move(storage.variables[own.variable], out.call(reopenScope, arguments));
    out.call(own.base->sort.kind == Sort::Kind::list ? extendScopeByAll : extendScope, arguments);
}

/// In a frame, all is declared by the end of the parse.
bool AlternativeLowering::passesOnEarly(int scope) const { return production_.scopes[scope].onward && own_.framed; }

void AlternativeLowering::leave(int scope, Builder& out) const {
    // The end of the frame leaves its last scopes, and only if its steps do not follow at once.
    const bool isLast = table_.deferred && production_.scopes[scope].endItem == std::ssize(production_.items);
    if (passesOnEarly(scope) || !isLast)
        out.call(passesOnEarly(scope) ? passOnScope : leaveScope, {storage.scopes[scope]});
}

void AlternativeLowering::finish(Builder& out) {
    for (int i = static_cast<int>(production_.scopes.size()); i-- > 0;) {
        const Primitive close = production_.nonterminal == 0 ? closeTopScope : closeScope;
        out.call(production_.scopes[i].onward && !passesOnEarly(i) ? closeOnwardScope : close, {storage.scopes[i]});
    }
    if (table_.deferred) out.branch(out.call(isObserved, {}), Test::isTrue, [&] { tellObserver(out); });
}

void AlternativeLowering::forEachNode(int occurrence, Builder& out, const std::function<void(Operand)>& body) const {
    const Operand value = storage.occurrences[occurrence].value;
    switch (production_.occurrences[occurrence].count) {
    case Count::one: return body(value);
    case Count::optional:
        return out.branch(out.call(isSome, {value}), Test::isTrue, [&] { body(as(SlotType::node, value)); });
    case Count::many:
        return out.loop(out.call(lengthOf, {value}), [&](Operand index) {
            body(out.call(itemAt, {value, index}, SlotType::node));
        });
    }
}

void AlternativeLowering::declare(const Step& step, Builder& out, TermLowering& terms) const {
    const Declaration& declaration = production_.declarations[step.index];
    const Operand scope = terms.scopeAround(declaration.item);
    const Operand space = context_.space(declaration.space);
    const bool isDirect = !context_.facts.hasIndirectScopes;
    const Operand from = isDirect && declaration.visible == Declaration::Visible::hoisted
                             ? out.call(beginOfScope, {scope})
                             : terms.visibleFrom(step.index, step.kind == Kind::declare);
    forEachNode(declaration.occurrence, out, [&](Operand token) {
        if (isDirect)
            out.call(Primitive::declare, {token, scope, space, from});
        else
            out.set(context_.member(token, context_.nodes.tokenEntry),
                    out.call(declareFrom, {token, scope, space, from}));
        if (table_.deferred)
            out.call(defineLater, {token, self, context_.number("declaration of " + declaration.name, step.index)});
    });
}

void AlternativeLowering::reveal(int declaration, Builder& out) const {
    if (table_.deferred) return out.move(storage.visibleFrom[declaration], out.call(endOf, {self}));
    if (const auto entries = storage.unrevealed.find(declaration); entries != storage.unrevealed.end())
        return out.loop(out.call(lengthOf, {entries->second}), [&](Operand index) {
            out.call(revealEntry,
                     {out.call(itemAt, {entries->second, index}, SlotType::entry), out.call(endOf, {self})});
        });
    forEachNode(production_.declarations[declaration].occurrence, out, [&](Operand token) {
        out.call(Primitive::reveal, {token, out.call(endOf, {self})});
    });
}

void AlternativeLowering::namingRule(int index, Builder& out, const Builder::Block& run) const {
    const Rule& named = production_.rules[index];
    const bool isKept = named.form != Rule::Form::let && named.target != absent &&
                        spec_.attributes[named.target].isChain() && schedule::holdsList(named.term.sort) &&
                        named.term.op != Term::Op::inherited;
    if (!isKept && named.term.op != Term::Op::format && !schedule::effectsOf(context_.facts, named.term).grows)
        return run();
    const std::string name = "the rule at " + placeOf(named.where) + " of " + nameOf(spec_, production_);
    out.aroundWork(
        run, [&] { return out.call(enterRule, {context_.string(name)}); },
        [&](Operand outer) { out.call(leaveRule, {outer}); });
}

void AlternativeLowering::rule(int index, Builder& out, TermLowering& terms) {
    const Rule& lowered = production_.rules[index];
    if (lowered.form == Rule::Form::statement) return terms.statement(lowered.term);
    if (lowered.form == Rule::Form::let) return terms.assign(storage.variables[lowered.target], lowered.term);

    const bool isInput = lowered.form == Rule::Form::input;
    if (!spec_.attributes[lowered.target].isChain())
        return terms.assign(isInput ? storage.inputs[index] : output(self, lowered.target), lowered.term);
    // A deferred step puts the globals back as they were, so a chain that is only restored needs nothing.
    if (!isInput && table_.deferred && !own_.chains.contains(lowered.target)) return;
    const Operand outgoing =
        !isInput && table_.deferred ? output(self, lowered.target) : context_.global(lowered.target);
    out.move(isInput ? storage.inputs[index] : outgoing, terms.lasting(lowered.term));
}

} // namespace ag::lower
