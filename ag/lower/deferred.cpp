// The part of AlternativeLowering for the steps that run after the parse.
#include "ag/lower/alternative.hpp"

#include <algorithm>

namespace ag::lower {

using Kind = schedule::Step::Kind;
using enum Primitive;

namespace {

/// Runs the block with some globals set, and puts them back, since the step may have interrupted other rules.
void withGlobals(Builder& out, const std::map<int, Operand>& values, const Builder::Block& block) {
    std::map<int, Operand> saved;
    for (const auto& [attribute, value] : values) {
        const Operand global = out.context.global(attribute);
        out.set(saved[attribute] = out.variable("", global.type), global);
        out.set(global, value);
    }
    block();
    for (const auto& [attribute, value] : saved) out.set(out.context.global(attribute), value);
}

} // namespace

void AlternativeLowering::defer() {
    const int count = std::max<int>(*std::ranges::max_element(storage.runBy), agrt::FramePlan::awaited) + 1;
    std::vector<ProcedureId> steps;
    for (int number = 0; number < count; ++number) {
        std::string name = number == agrt::FramePlan::awaited ? "rules" : "last rules";
        for (std::size_t i = 0; i < table_.steps.size(); ++i)
            if (storage.stepNumbers[i] && storage.runBy[i] == number) name = table_.steps[i].name;
        Builder out(context_, Procedure{"run " + context_.nameOf(index_) + " " + name, number == 0 ? comment() : "",
                                        storage.frame});
        lowerOwnStep(number, out);
        steps.push_back(out.id);
    }
    Frame& frame = context_.checker.frames[storage.frame];
    frame.steps = std::move(steps);
    frame.plan = context_.tables.keep(planFrame());
}

void AlternativeLowering::lowerOwnStep(int number, Builder& out) {
    TermLowering terms(out, index_, storage);
    std::set<int> done{number};
    const auto await = [&](int step) {
        if (storage.stepNumbers[step] && done.insert(storage.runBy[step]).second)
            out.call(need, {self, storage.stepNumbers[step]});
    };
    for (int i = 0; i < std::ssize(table_.steps); ++i) {
        if (number == (i < table_.awaited ? agrt::FramePlan::awaited : agrt::FramePlan::remaining)) await(i);
        if (storage.runBy[i] != number) continue;
        std::ranges::for_each(table_.steps[i].needs, await);
        lowerDeferred(i, out, terms);
    }
}

Operand AlternativeLowering::carried(schedule::Carrier carrier) const {
    return storage.carried.at({carrier.step, carrier.attribute});
}

void AlternativeLowering::lowerDeferred(int index, Builder& out, TermLowering& terms) {
    const Step& step = table_.steps[index];
    switch (step.kind) {
    case Kind::receive: return receive(index, out, terms);
    case Kind::thread: return thread(index, out);
    case Kind::send: return out.set(output(self, step.index), carried(step.chains.front()));
    case Kind::visit: return visit(index, out, terms);
    case Kind::names:
        if (own_.awaitsNames) out.call(awaitNames, {self});
        return;
    case Kind::lazy: {
        const Operand promised = storage.postponed.at(step.term);
        return out.branch(out.call(isError, {promised}), Test::isFalse, [&] {
            out.call(fulfil, {context_.sort(step.term->sort), promised, terms.value(*step.term)});
        });
    }
    default: break;
    }
    // `generalize` spares the variables in the globals.
    std::map<int, Operand> visible;
    for (const int attribute : step.inputs) visible[attribute] = terms.input(attribute);
    for (const schedule::Carrier chain : step.chains) visible[chain.attribute] = carried(chain);
    withGlobals(out, visible, [&] { lower(step, out, terms); });
}

void AlternativeLowering::receive(int index, Builder& out, TermLowering& terms) const {
    const int attribute = table_.steps[index].index;
    const Operand field = carried({attribute, index});
    if (!spec_.attributes[attribute].isChain() || !own_.framed) return out.set(field, terms.input(attribute));
    const Operand previous = context_.member(self, context_.nodes.previous);
    const Operand word = context_.word(context_.nodes.outputs[attribute]);
    out.branch(
        out.call(isError, {previous}), Test::isTrue, [&] { out.set(field, terms.input(attribute)); },
        [&] {
            out.move(field, out.call(outputOf, {previous, word}, field.type));
        });
}

void AlternativeLowering::thread(int index, Builder& out) const {
    const Step& step = table_.steps[index];
    const int first = step.occurrences.front();
    const Operand field = carried({step.index, index});
    const auto fromChild = [&](Operand child) {
        out.move(field, out.call(outputOf, {child, context_.word(context_.nodes.outputs[step.index])}, field.type));
    };
    const auto fromBefore = [&] {
        out.call(need, {self, storage.stepNumbers[step.chains.front().step]});
        out.set(field, carried(step.chains.front()));
    };
    const Operand value = storage.occurrences[first].value;
    switch (production_.occurrences[first].count) {
    case Occurrence::Count::one: return fromChild(value);
    case Occurrence::Count::optional:
        return out.branch(
            out.call(isSome, {value}), Test::isTrue, [&] { fromChild(as(SlotType::node, value)); }, fromBefore);
    case Occurrence::Count::many: {
        const Operand last = storage.lastFrames.at(first);
        return out.branch(
            out.call(isError, {last}), Test::isFalse, [&] { fromChild(last); }, fromBefore);
    }
    }
}

const schedule::Step& AlternativeLowering::visitOf(int occurrence) const {
    return *std::ranges::find_if(table_.steps, [&](const Step& step) {
        return step.kind == Kind::visit && std::ranges::count(step.occurrences, occurrence) != 0;
    });
}

void AlternativeLowering::visit(int index, Builder& out, TermLowering& terms) {
    const Step& step = table_.steps[index];
    const auto visitOne = [&](int occurrence, Operand node) {
        factsOf(occurrence).framed ? void(out.call(settle, {node})) : visitWhole(occurrence, node, out, terms);
    };
    const auto visitAll = [&] {
        if (step.occurrences.size() == 1)
            return forEachNode(step.index, out, [&](Operand node) { visitOne(step.index, node); });
        const Operand children = storage.repetitions.at(step.index);
        out.loop(out.call(lengthOf, {children}), [&](Operand place) {
            const Operand node = out.call(itemAt, {children, place}, SlotType::node);
            const Operand kind = out.call(occurrenceOf, {node});
            for (const int occurrence : step.occurrences) {
                const Operand own =
                    context_.number("occurrence " + production_.occurrences[occurrence].name, occurrence);
                out.branch(out.call(sameNumber, {kind, own}), Test::isTrue, [&] { visitOne(occurrence, node); });
            }
        });
    };
    if (step.passesChainsToFrames) return visitAll();

    std::map<int, Operand> chains;
    for (const schedule::Carrier chain : step.chains) chains[chain.attribute] = carried(chain);
    withGlobals(out, chains, [&] {
        visitAll();
        for (const auto& [chain, before] : chains) out.set(carried({chain, index}), context_.global(chain));
    });
}

void AlternativeLowering::visitWhole(int occurrence, Operand node, Builder& out, TermLowering& terms) const {
    std::map<int, Operand> inputs = inputsOf(occurrence);
    for (auto& [attribute, input] : inputs)
        if (storage.outerInputs.contains({occurrence, attribute}))
            input = out.call(inputFor, {input, storage.occurrences[occurrence].value, node},
                             context_.global(attribute).type);
    for (const int attribute : factsOf(occurrence).inputs)
        if (!inputs.contains(attribute)) inputs[attribute] = terms.input(attribute);
    terms.enterScopeAround(occurrence);
    withGlobals(out, inputs, [&] { out.call(Primitive::visit, {node}); });
    noteChainsOut(occurrence, node, out);
}

void AlternativeLowering::tellObserver(Builder& out) {
    out.call(showInputs, {self});
    if (own_.framed) {
        for (const int chain : own_.chains)
            out.set(context_.global(chain), carried({chain, table_.find(Kind::receive, chain)}));
        out.call(showChainsIn, {});
    }
    for (const int chain : own_.chains) out.set(context_.global(chain), output(self, chain));
    out.call(completeNode, {self, context_.number("alternative " + context_.nameOf(index_), index_)});
}

ProcedureId AlternativeLowering::endFrame() {
    return procedure(Purpose::endFrame, 0, "end of " + context_.nameOf(index_), [&](Builder& out) {
        const Operand node = out.parameter("node", SlotType::node);
        out.call(Primitive::endFrame, {self});
        for (std::size_t i = 0; i < table_.steps.size(); ++i)
            if (table_.steps[i].runsFirst) out.call(runFirst, {self, storage.stepNumbers[i]});
        out.set(context_.member(node, context_.nodes.span), context_.member(self, context_.nodes.span));
        if (!own_.framed) {
            out.call(production_.nonterminal == 0 && context_.facts.startIsTop ? settleTop : settleAlone, {self});
            return takeOutputs(production_.nonterminal, self, node, out);
        }
        const Operand pending = context_.constant("not computed", SlotType::any, agrt::pendingWord);
        for (const int attribute : spec_.nonterminals[production_.nonterminal].attributes)
            out.set(output(self, attribute), pending);
        for (const int chain : own_.chains) out.set(output(self, chain), pending);
        if (!own_.chains.empty())
            out.set(context_.member(self, context_.nodes.previous), context_.errorValue(SlotType::node));
        if (!production_.scopes.empty()) out.call(enterScope, {out.call(outerScope, {self})});
        out.set(context_.member(node, context_.nodes.frame), self);
    });
}

} // namespace ag::lower
