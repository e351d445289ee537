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
    /// Notes the inh values of a node and the chains that go out of it.
    void complete(NodeId node, Moment entered, NodeId next) {
        if (note(next) != entered || nextAtLastChange_ > node) exceptions_.push_back({node, entered, now_});
    }

    /// What came into the node or, for a chain, went out of it; pendingWord if it is deferred and was not given that.
    [[nodiscard]] Word valueOf(NodeId node, std::size_t global, bool out) const;
    [[nodiscard]] const FieldInfo& attributeOf(std::size_t global) const;
    [[nodiscard]] bool isChain(std::size_t global) const { return global >= firstChain_; }

private:
    struct Changes {
        std::deque<Moment> moments;
        std::deque<Word> values;
    };
    /// Any other node has, from start to end, the values of the moment at which it was made.
    struct Exception {
        NodeId node;
        Moment entered;
        Moment completed;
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
    mutable std::deque<Exception> exceptions_;
    mutable bool areExceptionsSorted_ = false;
};

} // namespace agrt
