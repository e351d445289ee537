#pragma once

// Alternatives whose rules wait: their children are skimmed, and parsed again with actions when a step needs them.

#include <agrt/parse/x3_child.hpp>
#include <agrt/parse/x3_frame.hpp>

namespace agrt {

template <class CheckerType>
struct DeferredFrame : Deferred {
    using Checker = CheckerType;
    typename Checker::Node self;
    static constexpr bool releasesLists = false;
};

template <auto Step, class Checker, class Frame>
[[gnu::noinline]] void runNeeded(Checker& c, Frame& frame, int step) {
    c.stack.check();
    c.agenda.runStep(frame, step, [&] { Step(c, frame, step); });
}

/// Runs a step, unless it has run, from inside another of the same frame.
template <auto Step, class Checker, class Frame>
void need(Checker& c, Frame& frame, int step) {
    if (frame.states[step] != Deferred::State::done) runNeeded<Step>(c, frame, step);
}

template <class Frame, auto Step>
void runSteps(Evaluator& evaluator, Deferred& frame, int first, int end) {
    using Checker = typename Frame::Checker;
    auto& c = static_cast<Checker&>(evaluator);
    const auto outer = std::exchange(c.in, static_cast<const HeritageOf<decltype(c.in)>*>(frame.heritage)->values);
    for (int step = first; step < end; ++step)
        if (frame.states[step] != Deferred::State::done)
            c.agenda.runStep(frame, step, [&] { Step(c, static_cast<Frame&>(frame), step); });
    c.in = outer;
}

template <class Frame, const Steps& Plan, class Subject>
struct InDeferredFrame : Primitive<InDeferredFrame<Frame, Plan, Subject>> {
    Subject subject;

    template <class Checker, class Node>
    bool match(TokenIterator& first, const Context<Checker>& context, Node& node) const {
        Checker& c = context.val;
        if (!c.input.acts()) {
            Frame unread;
            return subject.parse(first, noEnd, context, unread, x3::unused);
        }
        const Arena::Mark mark = c.scratch.mark();
        const Heritage* const collector = c.agenda.collector;
        Frame& frame = *c.scratch.template make<Frame>();
        frame.self = node;
        using Own = HeritageOf<decltype(c.in)>;
        frame.heritage = collector != nullptr ? collector : new (c.scratch.allocate(sizeof(Own))) Own{{}, c.in};
        first.token = c.agenda.begin(frame, Plan, first.token);
        if (!subject.parse(first, noEnd, context, frame, x3::unused)) return false;
        node.span = frame.span = frame.self.span;
        frame.node = c.node;
        c.scratch.protect();
        if (collector != nullptr) {
            c.agenda.collected = &frame;
            c.scopes.enter(frame.outer);
            return true;
        }
        c.agenda.settle(frame);
        c.scopes.enter(frame.outer);
        node = frame.self;
        if (Frame::releasesLists) c.scratch.release(mark);
        return true;
    }
};

template <class Frame, const Steps& Plan, class Subject>
constexpr auto deferredFrame(const Subject& subject) {
    return InDeferredFrame<Frame, Plan, Subject>{{}, subject};
}

template <class Node>
Node& nodeIn(Node& slot, std::uint32_t) {
    return slot;
}
template <class Node>
Node& nodeIn(Option<Node>& slot, std::uint32_t) {
    return slot.held;
}
template <class Node>
Node& nodeIn(List<Node>& slot, std::uint32_t index) {
    return slot[index];
}

/// Gives a child that has no attributes yet its slot, and remembers it in `Waiting` for a step.
template <auto Slot, auto Waiting, class Checker, class Frame>
void postpone(Checker& c, Frame& frame, Postponed child, [[maybe_unused]] Span span) {
    if constexpr (!std::is_null_pointer_v<decltype(Slot)>) {
        if constexpr (requires { (frame.*Slot).size(); }) child.ordinal += (frame.*Slot).size();
        auto& node = nextIn(frame.*Slot, c.scratch);
        node = {};
        node.span = span;
    }
    nextIn(frame.*Waiting, c.scratch) = child;
}

template <const auto& Rule, int Occurrence, auto Waiting, auto Slot, int Level, const Leap* Leaps>
struct Later : Primitive<Later<Rule, Occurrence, Waiting, Slot, Level, Leaps>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) {
        Checker& c = context.val;
        TokenWindow& tokens = c.input.tokens;
        const TokenIndex start = tokens.indexOf(first.token);
        const std::uint16_t level = c.input.level = levelAt<Level, Checker>(first);
        typename Checker::Node unread;
        first.token = c.input.skim(routineOf<IdOf<Rule>>, Leaps, first.token, &unread);
        if (first.token == nullptr) return false;
        if (c.input.acts()) {
            const TokenIndex end = tokens.indexOf(first.token);
            const std::uint32_t begin = tokens.lexeme(start).span.begin;
            const Span span{begin, end != start ? first.token[-1].span.end : begin};
            postpone<Slot, Waiting>(c, frame, {nullptr, start, end, 1, Occurrence, level, &routineOf<IdOf<Rule>>},
                                    span);
        }
        return true;
    }
};

template <const auto& Rule, int Occurrence, auto Waiting, auto Slot = nullptr, int Level = 0,
          const Leap* Leaps = nullptr>
inline constexpr Later<Rule, Occurrence, Waiting, Slot, Level, Leaps> later{};

/// Parses a child that declares its names now and leaves its steps to this frame. Step `InputsStep` fills `Inputs`.
template <const auto& Rule, int Occurrence, auto Waiting, auto Slot, int Level, int InputsStep, auto Inputs>
struct Collected : Primitive<Collected<Rule, Occurrence, Waiting, Slot, Level, InputsStep, Inputs>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) {
        Checker& c = context.val;
        Heritage& heritage = frame.*Inputs;
        heritage = {&frame, InputsStep};
        const Heritage* const outer = std::exchange(c.agenda.collector, &heritage);
        typename Checker::Node node{};
        const bool matched = descend<Rule>(first, context, node, Occurrence, levelAt<Level, Checker>(first));
        c.agenda.collector = outer;
        if (matched && c.input.acts())
            postpone<Slot, Waiting>(c, frame, {c.agenda.collected, 0, 0, 1, Occurrence, 0}, node.span);
        return matched;
    }
};

template <const auto& Rule, int Occurrence, auto Waiting, auto Slot, int Level, int InputsStep, auto Inputs>
inline constexpr Collected<Rule, Occurrence, Waiting, Slot, Level, InputsStep, Inputs> collected{};

/// Runs the rules of a postponed child.
template <const auto& Rule, auto Slot = nullptr, auto Exchange = nullptr, class Checker, class Frame>
void visitChild(Checker& c, [[maybe_unused]] Frame& frame, const Postponed& child, Scope scope) {
    if (child.ordinal == 0) return;
    typename Checker::Node node{};
    if (child.frame != nullptr) {
        auto& self = static_cast<DeferredFrame<Checker>*>(child.frame)->self;
        if constexpr (Checker::hasChains) self.before = c.chains;
        c.agenda.settle(*child.frame);
        node = self;
        if constexpr (Checker::hasChains) node.after = c.chains;
    } else {
        c.scopes.enter(scope);
        TokenIterator first{c.input.tokens.pointerTo(child.first)};
        if constexpr (!std::is_null_pointer_v<decltype(Exchange)>) Exchange(c, frame);
        if (child.routine == &routineOf<IdOf<Rule>>) [[likely]] {
            if (!descend<Rule>(first, Context<Checker>(c), node, child.occurrence, child.level)) Input::abandon();
        } else {
            c.input.level = child.level;
            node.span.begin = first.token->span.begin;
            if constexpr (Checker::hasChains) node.before = c.chains;
            first.token = c.input.detour(*child.routine, first.token, &node, child.occurrence);
            if constexpr (Checker::hasChains) node.after = c.chains;
        }
        if (first.token == nullptr || c.input.tokens.indexOf(first.token) != child.end) Input::abandon();
        if constexpr (!std::is_null_pointer_v<decltype(Exchange)>) Exchange(c, frame);
    }
    if constexpr (!std::is_null_pointer_v<decltype(Slot)>) copyNode(nodeIn(frame.*Slot, child.ordinal - 1), node);
}

/// Parses the nonterminal that a check starts from. If it hoists names, nothing runs until all of it is parsed.
template <class Checker>
[[gnu::noinline]] const Lexeme* parseFrom(Checker& c, const Routine& routine, const Lexeme* first, bool hoists) {
    const HeritageOf<decltype(c.in)> heritage{{}, c.in};
    c.agenda.collector = hoists ? &heritage : nullptr;
    typename Checker::Node node{};
    node.span.begin = first->span.begin;
    if constexpr (Checker::hasChains) node.before = c.chains;
    c.input.level = 0;
    const Lexeme* const next = c.input.detour(routine, first, &node, -1);
    c.agenda.collector = nullptr;
    if (next != nullptr && hoists && c.input.acts() && next->kind == endOfFile) {
        c.agenda.settle(*c.agenda.collected);
        c.scopes.enter(c.scopes.root());
    }
    return next;
}

} // namespace agrt
