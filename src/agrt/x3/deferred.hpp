// Alternatives whose rules wait: their children are passed over, and parsed again when a step needs them.
#pragma once

#include <agrt/check/deferring.hpp>
#include <agrt/x3/child.hpp>
#include <agrt/x3/frame.hpp>

namespace agrt {

/// For FramePlan::run.
template <class Checker, class Frame, auto... Steps>
[[gnu::flatten]] void runStep(Situation& situation, Deferred& frame, int step) {
    int number = 0;
    static_cast<void>(
        ((step == number++ && (Steps(static_cast<Checker&>(situation), static_cast<Frame&>(frame)), true)) || ...));
}

template <class Frame, const FramePlan& Plan, auto End, class Subject>
struct InDeferredFrame : Matcher<InDeferredFrame<Frame, Plan, End, Subject>> {
    static_assert(sizeof(Frame) == Plan.words * sizeof(Word));

    Subject subject;

    template <class Checker>
    bool match(TokenIterator& first, const Context<Checker>& context, NodeRef node) const {
        Checker& c = context.val;
        const bool acts = c.input.acts();
        [[maybe_unused]] const Arena::Mark mark = c.scratch.mark();
        Frame unread;
        Frame& frame = acts ? static_cast<Frame&>(beginFrame(c, Plan, first.token, node)) : unread;
        if (!subject.parse(first, noEnd, context, frame, x3::unused)) return false;
        if (acts) End(c, frame, node);
        if constexpr (releasesLists<Frame>) c.scratch.release(mark);
        return true;
    }
};

template <class Frame, const FramePlan& Plan, auto End, class Subject>
constexpr auto deferredFrame(const Subject& subject) {
    return InDeferredFrame<Frame, Plan, End, Subject>{{}, subject};
}

template <const auto& Rule, Use At, auto After, const BracketStep* BracketSteps>
struct Later : Matcher<Later<Rule, At, After, BracketSteps>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) {
        Checker& c = context.val;
        const NodeRef node = passOver(c, routineOf<IdOf<Rule>>, BracketSteps, first.token, At.occurrence,
                                      levelAt(At, first.token, Checker::precedences));
        if (!node.isError()) After(c, frame, node);
        return first.token != nullptr;
    }
};

template <const auto& Rule, Use At, auto After, const BracketStep* BracketSteps = nullptr>
inline constexpr Later<Rule, At, After, BracketSteps> later{};

} // namespace agrt
