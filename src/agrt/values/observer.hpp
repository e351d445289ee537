#pragma once

#include <agrt/values/node_ref.hpp>

#include <string_view>

namespace agrt {

struct Routine;

/// Chosen by the observer; 0 is no node.
using NodeId = std::uint32_t;

/// Hears of all that a check does to the program's own text. Deferred nodes are entered and completed out of order.
class Observer {
public:
    virtual ~Observer() = default;

    /// Calls the routine, with Situation::node set to a new child of what it was.
    virtual const Lexeme* descend(const Routine& routine, const Lexeme* first, NodeRef words, int occurrence) = 0;
    /// The node turns out to be the left operand of a new one, which takes its place.
    virtual NodeId enterAround(NodeId leftOperand) = 0;
    /// The globals hold the chains that come into the node. So they do on `descend`, unless the node is in a frame.
    virtual void takeChainsIn(NodeId node) = 0;
    /// The globals hold its inh values and the chains that go out, or pendingWord for those that it does not use.
    virtual void complete(NodeId node, int production, NodeRef words) = 0;
    virtual void declare(Entry entry) = 0;
    virtual void resolve(Span name, Entry entry) = 0;
    virtual void report(NodeId node, Span where, std::string_view message) = 0;
    /// An entry that the look-up of the name at CheckOptions::choicesAt could have found.
    virtual void offer(Entry) {}
    /// Only for explanations: a value that a rule read, and the phrase or entry that it is of.
    virtual void watch(NodeId, int /*point*/, const SortInfo&, Word /*value*/, Span /*phrase*/, Entry) {}
};

} // namespace agrt
