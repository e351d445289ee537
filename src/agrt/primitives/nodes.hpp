#pragma once

#include <agrt/check/check.hpp>

#include <algorithm>

namespace agrt::primitive {

/// An attribute of a node that may be the error value.
inline Any wordOf(NodeRef node, std::size_t word) { return node.isError() ? 0 : node.words()[word]; }

/// Keeps the first words of a node for as long as a list.
inline NodeRef copyNode(Check& c, NodeRef node, std::size_t words) {
    auto* const copy = static_cast<Word*>(c.scratch.allocate(words * sizeof(Word)));
    for (std::size_t i = 0; i < words; ++i) copy[i] = node.words()[i];
    return NodeRef::at(copy);
}

/// A node without attributes.
inline NodeRef nodeAt(Check& c, Span span) { return copyNode(c, Words<1>{std::bit_cast<Word>(span)}, 1); }

/// For rules that belong to no phrase.
inline NodeRef noNode() {
    static constexpr Word emptySpan = 0;
    return NodeRef::at(&emptySpan);
}

inline Word beginOf(NodeRef node) { return node.span().begin; }
inline Word endOf(NodeRef node) { return node.span().end; }

// Each gives the fallback for what has no place in the program: `none`, an empty list, or something predeclared.

inline Span spanOf(Option<NodeRef> node, Span fallback) {
    return node.isSome().isTrue() ? node.value().span() : fallback;
}

inline Span spanOfList(List<NodeRef> list, Span fallback) {
    if (list.size() == 0 || list[0].isError() || list[list.size() - 1].isError()) return fallback;
    return {list[0].span().begin, list[list.size() - 1].span().end};
}

inline Span spanOfEntry(Option<Entry> entry, Span fallback) {
    return !entry.isSome().isTrue() || recordOf(entry.value()).predeclared ? fallback : recordOf(entry.value()).span;
}

inline Span spanOfType(Check& c, Type type, Span fallback) { return c.types.placeOf(type, fallback); }

// For the typed tree.

inline Bool isObserved(Check& c) { return Bool::of(c.observer != nullptr); }

/// What has been parsed turns out to be the left operand of a new node.
inline void enterAround(Check& c) {
    if (c.observer != nullptr) [[unlikely]]
        c.node = c.observer->enterAround(c.node);
}

/// The globals now hold the chains that came into the node, which were not known when it was parsed.
inline void showChainsIn(Check& c) { c.observer->takeChainsIn(c.node); }

/// All the node's rules have run. The globals hold its inh values and the chains that go out.
inline void completeNode(Check& c, NodeRef node, int production) {
    if (c.observer != nullptr) [[unlikely]]
        c.observer->complete(c.node, production, node);
}

} // namespace agrt::primitive
