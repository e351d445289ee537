// For deferred alternatives. A frame is named by its node. See Agenda.
#pragma once

#include <agrt/check/deferring.hpp>
#include <agrt/defer/item_input.hpp>
#include <agrt/primitives/names.hpp>

namespace agrt::primitive {

using agrt::inputAt, agrt::inputFor;

inline void endFrame(Check& c, NodeRef frame) { c.agenda.end(frameOf(frame)); }

inline void adopt(NodeRef child, NodeRef parent, std::uint16_t occurrence) {
    frameOf(child).parent = &frameOf(parent);
    frameOf(child).occurrence = occurrence;
}

inline void settle(Check& c, NodeRef frame) { c.agenda.settle(frameOf(frame)); }
inline void settleAlone(Check& c, NodeRef frame) { c.agenda.settleAlone(frame); }
inline void need(Check& c, NodeRef frame, int step) { c.agenda.need(frameOf(frame), step); }

inline Any inputOf(Check& c, NodeRef frame, std::size_t global) {
    return c.agenda.input(frameOf(frame), global, c.globals.size());
}

/// Runs what the frames around this one must do before it can look a name up, such as finding a scope's base.
inline void awaitNames(Check& c, NodeRef frame) { c.agenda.awaitNames(frameOf(frame), c.globals.size()); }

/// An attribute of a node that may be in a frame whose step for it has not run. Any scope may be current afterwards.
inline Any outputOf(Check& c, NodeRef node, std::size_t word) {
    if (node.isError()) return {};
    return node.words()[word] != pendingWord ? node.words()[word] : c.agenda.forceOutput(frameOf(node), word);
}

/// The same, and the current scope stays.
inline Any outputOfInScope(Check& c, NodeRef node, std::size_t word) {
    const Within stay(c.scopes, c.scopes.current());
    return outputOf(c, node, word);
}

inline Scope outerScope(NodeRef frame) { return frameOf(frame).outer; }
inline Word occurrenceOf(NodeRef child) { return occurrenceBefore(child); }

/// A left operand whose rules have run, as a child that needs no visit.
inline NodeRef keepOperand(Check& c, NodeRef operand, std::size_t words) {
    const NodeRef kept = Postponed::make(c.scratch, {.routine = Postponed::visited}, words);
    std::copy_n(operand.words(), words, kept.words());
    return kept;
}

inline void visit(Check& c, NodeRef child) { parseAgain(c, child); }

inline void defineLater(Check& c, NodeRef token, NodeRef frame, std::uint16_t declaration) {
    c.agenda.define(entryOf(token), frameOf(frame), declaration);
}

inline void beginDefinition(Check& c) { c.agenda.beginDefinition(); }
inline void endDefinition(Check& c) { c.agenda.endDefinition(); }

inline Any promise(Check& c, NodeRef frame, int step) { return c.agenda.promise(frameOf(frame), step); }
inline Any promiseKept(Check& c, const SortInfo* sort, Any value) { return c.agenda.promiseKept(*sort, value.bits); }
inline void fulfil(Check& c, const SortInfo* sort, Any promise, Any value) {
    c.agenda.fulfil(promise.bits, *sort, value.bits);
}
inline Any lazyValue(Check& c, Any promise) { return c.agenda.lazyValue(promise.bits); }

/// Puts the inh values that the frame's parent has computed for it in the globals, for the observer.
inline void showInputs(Check& c, NodeRef frame) { c.agenda.showInputs(frameOf(frame)); }

} // namespace agrt::primitive
