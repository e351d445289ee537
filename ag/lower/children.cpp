// The part of AlternativeLowering that runs around the parse of each child and named token.
#include "ag/lower/alternative.hpp"

#include <agrt/values/node_ref.hpp>

namespace ag::lower {

using Count = Occurrence::Count;
using enum Primitive;

void AlternativeLowering::swapInputs(int occurrence, bool isBefore, Builder& out) const {
    for (const auto& [attribute, field] : inputsOf(occurrence)) {
        if (const auto outer = storage.outerInputs.find({occurrence, attribute}); outer != storage.outerInputs.end()) {
            const Operand global = context_.global(attribute);
            isBefore ? out.set(outer->second, global) : out.set(global, outer->second);
            if (isBefore)
                out.move(global, out.call(inputAt, {field, out.call(lengthOf, {storage.occurrences[occurrence].value})},
                                          global.type));
            continue;
        }
        const Operand other = out.variable("", field.type);
        out.set(other, context_.global(attribute));
        out.set(context_.global(attribute), field);
        out.set(field, other);
    }
}

ProcedureId AlternativeLowering::beforeChild(int occurrence) {
    const std::string name = "before " + context_.nameOf(index_) + " " + production_.occurrences[occurrence].name;
    return procedure(Purpose::beforeChild, occurrence, name, [&](Builder& out) {
        if (!table_.deferred) swapInputs(occurrence, true, out);
    });
}

ProcedureId AlternativeLowering::afterChild(int occurrence) {
    const Occurrence& child = production_.occurrences[occurrence];
    const std::string name = "after " + context_.nameOf(index_) + " " + child.name;
    return procedure(Purpose::afterChild, occurrence, name, [&](Builder& out) {
        const Operand node = out.parameter("node", SlotType::node);
        if (child.nonterminal == absent) return keep(occurrence, node, out);

        Operand frame;
        if (factsOf(occurrence).framed)
            out.set(frame = out.variable("", SlotType::node), context_.member(node, context_.nodes.frame));
        if (table_.deferred) return keepDeferred(occurrence, frame ? frame : node, out);
        if (frame) {
            out.call(settleAlone, {frame});
            takeOutputs(child.nonterminal, frame, node, out);
        }
        swapInputs(occurrence, false, out);
        noteChainsOut(occurrence, node, out);
        keep(occurrence, node, out);
    });
}

ProcedureId AlternativeLowering::leftOperand(int occurrence) {
    return procedure(Purpose::leftOperand, occurrence, "left of " + context_.nameOf(index_), [&](Builder& out) {
        out.call(enterAround, {});
        const KeptOccurrence& kept = storage.occurrences[occurrence];
        if (own_.framed) {
            const Operand frame = out.variable("", SlotType::node);
            out.set(frame, context_.member(self, context_.nodes.frame));
            return keepDeferred(occurrence, frame, out);
        }
        if (table_.deferred) {
            const Operand words = context_.number("", context_.nodes.words[production_.nonterminal]);
            return out.move(kept.value, out.call(keepOperand, {self, words}));
        }
        if (!kept.node) return;
        out.set(context_.member(kept.node, context_.nodes.span), context_.member(self, context_.nodes.span));
        for (const int attribute : kept.attributes)
            if (!spec_.attributes[attribute].isChain()) out.set(output(kept.node, attribute), output(self, attribute));
        noteChainsOut(occurrence, kept.node, out);
    });
}

/// From a settled frame to where the rules that run in order expect them.
void AlternativeLowering::takeOutputs(int nonterminal, Operand from, Operand to, Builder& out) const {
    for (const int attribute : spec_.nonterminals[nonterminal].attributes)
        out.set(output(to, attribute), output(from, attribute));
    for (const int chain : context_.facts.nonterminals[nonterminal].chains)
        out.set(context_.global(chain), output(from, chain));
}

void AlternativeLowering::noteChainsOut(int occurrence, Operand node, Builder& out) const {
    for (const int attribute : storage.occurrences[occurrence].attributes)
        if (spec_.attributes[attribute].isChain()) out.set(output(node, attribute), context_.global(attribute));
}

void AlternativeLowering::keep(int occurrence, Operand node, Builder& out) const {
    const Occurrence& child = production_.occurrences[occurrence];
    const KeptOccurrence& kept = storage.occurrences[occurrence];
    for (const auto& [attribute, column] : kept.columns)
        out.move(column, out.call(append, {column, output(node, attribute)}));
    if (!kept.value || child.count == Count::one) return;
    if (child.count == Count::optional) return out.set(kept.value, as(SlotType::any, node));

    int words = 1 + (child.nonterminal == absent ? agrt::NodeRef::entryWord : agrt::NodeRef::spanWord);
    for (const int attribute : kept.attributes)
        words = std::max(words, 1 + context_.checker.members[context_.nodes.outputs[attribute]].offset);
    out.move(kept.value, out.call(append, {kept.value, out.call(copyNode, {node, context_.number("", words)})}));
}

void AlternativeLowering::keepDeferred(int occurrence, Operand node, Builder& out) const {
    const Occurrence& child = production_.occurrences[occurrence];
    const int group = visitOf(occurrence).index;
    if (factsOf(occurrence).framed) {
        out.call(adopt, {node, self, context_.number("occurrence " + child.name, occurrence)});
        if (const auto last = storage.lastFrames.find(group);
            last != storage.lastFrames.end() && !factsOf(occurrence).chains.empty()) {
            out.set(context_.member(node, context_.nodes.previous), last->second);
            out.set(last->second, node);
        }
    }
    if (const auto all = storage.repetitions.find(group); all != storage.repetitions.end())
        out.move(all->second, out.call(append, {all->second, node}));

    const Operand value = storage.occurrences[occurrence].value;
    if (!value) return;
    child.count == Count::many ? out.move(value, out.call(append, {value, node}))
                               : out.set(value, as(value.type, node));
}

} // namespace ag::lower
