#pragma once

#include <agrt/eval/value.hpp>

#include <string_view>

namespace agrt {

/// Chosen by the observer; 0 is no node.
using NodeId = std::uint32_t;

/// A production whose rules have all run. Each pointer is to one Word for each attribute of that kind.
struct Completion {
    int production;
    Span span;
    const void* synthesized; ///< Only those that the nonterminal has are set.
    const void* inherited;
    const void* chainsIn;
    const void* chainsOut;
};

/// Hears of all that a check does to the program's own text. Deferred nodes are entered and completed out of order.
class Observer {
public:
    virtual ~Observer() = default;

    virtual NodeId enter(NodeId parent, int occurrence) = 0;
    /// The node turns out to be the left operand of a new one, which takes its place.
    virtual NodeId enterAround(NodeId leftOperand) = 0;
    virtual void complete(NodeId node, const Completion& completion) = 0;
    virtual void declare(Entry entry) = 0;
    virtual void resolve(Span name, Entry entry) = 0;
    virtual void report(NodeId node, Span where, std::string_view message) = 0;
    /// An entry that the look-up of the name at CheckOptions::choicesAt could have found.
    virtual void offer(Entry) {}
    /// Only from a checker built for explanations: a value that a rule read, and the phrase or entry that it is of.
    virtual void watch(NodeId, int /*point*/, Word /*value*/, Span /*phrase*/, Entry) {}
};

} // namespace agrt
