#pragma once

// The storage of an alternative, and the semantic actions that run its rules.

#include <agrt/parse/x3_basics.hpp>

namespace agrt {

/// The base of the frame of an alternative whose rules run while it is parsed.
template <class Node>
struct Frame {
    explicit Frame(Node& node) : self(node) {}
    Node& self;
    /// A frame hides this if it makes lists and none of them outlives it.
    static constexpr bool releasesLists = false;
};

template <class FrameType, class Subject>
struct InFrame : Primitive<InFrame<FrameType, Subject>> {
    Subject subject;

    template <class Checker, class Node>
    bool match(TokenIterator& first, const Context<Checker>& context, Node& node) const {
        FrameType frame(node);
        if constexpr (FrameType::releasesLists) {
            const Arena::Mark mark = context.val.scratch.mark();
            const bool matched = subject.parse(first, noEnd, context, frame, x3::unused);
            context.val.scratch.release(mark);
            return matched;
        } else {
            return subject.parse(first, noEnd, context, frame, x3::unused);
        }
    }
};

template <class FrameType, class Subject>
constexpr auto frame(const Subject& subject) {
    return InFrame<FrameType, Subject>{{}, subject};
}

template <class Checker, class Node>
[[gnu::noinline]] void tellObserver(Checker& c, int production, const Node& node) {
    const void* chainsIn = nullptr;
    if constexpr (Checker::hasChains) chainsIn = &node.before;
    c.observer->complete(c.node, {production, node.span, &node.span + 1, &c.in, chainsIn, &c.chains});
}

inline constexpr int notLast = -1;

/// A semantic action: runs rules, unless this is a skim. The last one of an alternative names its production.
template <auto Rules, int Production, bool MayBeEmpty>
struct Action {
    template <class ActionContext>
    void operator()(const ActionContext& context) const {
        auto& c = x3::get<CheckerTag>(context);
        if (!c.input.acts()) return;
        auto& frame = x3::_val(context);
        const Lexeme* const next = x3::_where(context).begin().token;
        Span& span = frame.self.span;
        if constexpr (MayBeEmpty)
            span.end = c.input.tokens.indexOf(next) != 0 ? std::max(span.begin, next[-1].span.end) : span.begin;
        else
            span.end = next[-1].span.end;
        Rules(c, frame, span);
        if constexpr (Production != notLast) {
            if (c.observer != nullptr) [[unlikely]]
                tellObserver(c, Production, frame.self);
        }
    }
};

template <auto Rules, int Production = notLast>
inline constexpr Action<Rules, Production, false> act{};
/// The same where the alternative may not have matched any token yet.
template <auto Rules, int Production = notLast>
inline constexpr Action<Rules, Production, true> actEarly{};

} // namespace agrt
