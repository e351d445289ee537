#pragma once

#include <agrt/check/check.hpp>

#include <deque>

namespace agrt {

/// The values that the inh and chain attributes have had. Most nodes change none of them, so only changes are kept.
class InputHistory {
public:
    /// Counts the changes so far.
    using Moment = std::uint32_t;

    explicit InputHistory(Check& check);

    /// Notes what has changed, before the node `next` is made.
    Moment note(NodeId next) {
        if (count_ == 0) return now_;
        const Word* const globals = check_.globals.data();
        if (count_ == 1 ? *globals != latest_.front() : !std::equal(globals, globals + count_, latest_.data()))
            noteChanges(next);
        return now_;
    }
    /// The chains came into the node at this moment, rather than when it was made.
    void enterAt(NodeId node, Moment moment) { entered_.add(node, moment); }
    /// Notes the inh values of a node and the chains that go out of it.
    void complete(NodeId node, NodeId next) {
        note(next);
        if (nextAtLastChange_ > node) completed_.addToRun(node, now_);
    }
    [[nodiscard]] Moment now() const { return now_; }

    /// What came into the node or, for a chain, went out of it; pendingWord if it is deferred and was not given that.
    [[nodiscard]] Word valueOf(NodeId node, std::size_t global, bool out) const;
    [[nodiscard]] const FieldInfo& attributeOf(std::size_t global) const;
    [[nodiscard]] bool isChain(std::size_t global) const { return global >= firstChain_; }

private:
    struct Changes {
        std::deque<Moment> moments;
        std::deque<Word> values;
    };
    /// The nodes for which something happened at another moment than that at which they were made.
    class Exceptions {
    public:
        /// It overrides what was added for the node before.
        void add(NodeId node, Moment moment) { all_.push_back({node, node, moment}); }
        /// For a node that is added only once.
        void addToRun(NodeId node, Moment moment) {
            if (!all_.empty() && all_.back().first == node + 1 && all_.back().moment == moment)
                all_.back().first = node;
            else
                add(node, moment);
        }
        /// Only once all have been added.
        [[nodiscard]] std::optional<Moment> of(NodeId node) const;

    private:
        /// A node and its first child, and so on down, often end together.
        struct Run {
            NodeId first;
            NodeId last;
            Moment moment;
        };

        mutable std::deque<Run> all_;
        mutable bool isSorted_ = false;
    };

    void noteChanges(NodeId next);

    Check& check_;
    std::size_t firstChain_;
    std::size_t count_;
    std::vector<Word> latest_;
    Moment now_ = 0;
    NodeId nextAtLastChange_ = 0;
    std::vector<Changes> changes_;    ///< By global.
    std::deque<NodeId> nextAtChange_; ///< By the moment that the change ended.
    Exceptions entered_;
    Exceptions completed_;
};

} // namespace agrt
