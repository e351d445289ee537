// The storage of an alternative, and the semantic actions that run its rules.
#pragma once

#include <agrt/x3/basics.hpp>

namespace agrt {

/// A frame that makes lists, none of which outlives it, says so.
template <class Frame>
inline constexpr bool releasesLists = requires {
    Frame::releasesLists;
};

template <class Frame, class Subject>
struct InFrame : Matcher<InFrame<Frame, Subject>> {
    Subject subject;

    template <class Checker>
    bool match(TokenIterator& first, const Context<Checker>& context, NodeRef node) const {
        Frame frame;
        frame.self = node;
        [[maybe_unused]] const Arena::Mark mark = context.val.scratch.mark();
        const bool matched = subject.parse(first, noEnd, context, frame, x3::unused);
        if constexpr (releasesLists<Frame>) context.val.scratch.release(mark);
        return matched;
    }
};

template <class Frame, class Subject>
constexpr auto frame(const Subject& subject) {
    return InFrame<Frame, Subject>{{}, subject};
}

/// A semantic action: runs rules, unless this is a skim.
template <auto Rules, SpanEnd End>
struct Action {
    template <class Checker, class Frame>
    static void run(Checker& c, Frame& frame, [[maybe_unused]] const Lexeme* next) {
        if (!c.input.acts()) return;
        if constexpr (End != SpanEnd::unchanged) endSpan(c.input, frame.self, next, End);
        if constexpr (isGiven<Rules>) Rules(c, frame);
    }
};

/// The alternative's span reaches to the last token so far.
template <auto Rules = nullptr>
inline constexpr Action<Rules, SpanEnd::lastToken> act{};
/// The same where the alternative may not have matched any token yet.
template <auto Rules = nullptr>
inline constexpr Action<Rules, SpanEnd::lastTokenIfAny> actEarly{};
/// The span stays as it is.
template <auto Rules>
inline constexpr Action<Rules, SpanEnd::unchanged> prepare{};

} // namespace agrt

/// X3 calls an action with a chain of four contexts. In a large rule the compiler leaves them all in memory, and builds
/// them on each call, so our actions are given just what they use.
template <class Subject, auto Rules, agrt::SpanEnd End>
struct boost::spirit::x3::action<Subject, agrt::Action<Rules, End>>
    : agrt::Matcher<action<Subject, agrt::Action<Rules, End>>> {
    Subject subject;

    constexpr action(const Subject& subject, agrt::Action<Rules, End> /*action*/) : subject(subject) {}

    template <class Checker, class Frame>
    bool match(agrt::TokenIterator& first, const agrt::Context<Checker>& context, Frame& frame) const {
        if (!subject.parse(first, agrt::noEnd, context, frame, unused)) return false;
        agrt::Action<Rules, End>::run(context.val, frame, first.token);
        return true;
    }
};
