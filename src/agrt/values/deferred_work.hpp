#pragma once

#include <agrt/inline.hpp>
#include <agrt/values/node_ref.hpp>
#include <agrt/values/records.hpp>

namespace agrt {

/// How the lower layers reach the rules that have had to wait. See Agenda.
class DeferredWork {
public:
    AGRT_INLINE Word attribute(Entry entry, int index, Here here) {
        if (entry.isError()) return 0;
        const Word word = recordOf(entry).attributes()[index];
        if (word != pendingWord) [[likely]]
            return word;
        return forceAttribute(recordOf(entry), index, here.span());
    }

    /// Computes it first if need be.
    virtual Word lazyValue(Word promise) = 0;
    /// Whether a lazy part within the span, or a check that waits for one, has yet to run.
    virtual bool owesWorkIn(Span span) = 0;
    /// For the frame of a whole text. See Agenda::holdsTop.
    virtual void settleTop(NodeRef frame) = 0;

    /// How many steps are running inside one another.
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] bool hasWaitingFrames() const { return waitingCount_ != 0; }

protected:
    ~DeferredWork() = default;

    virtual Word forceAttribute(EntryRecord& entry, int attribute, Span here) = 0;

    std::size_t depth_ = 0;
    std::size_t waitingCount_ = 0;
};

} // namespace agrt
