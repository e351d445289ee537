// Parsers for the nonterminals of an alternative.
#pragma once

#include <agrt/x3/basics.hpp>

namespace agrt {

/// See Routine.
struct RuleTraits {
    std::uint16_t index = 0;
    std::uint16_t nodeWords = 1;
    bool recursive = false;
    bool ranked = false;
    bool givesFrame = false;
    bool isRepetition = false;
    bool inlined = false;
    bool cold = false; ///< It seldom runs, so it is not worth the time that flattening takes.
};

/// The base of the id of a generated rule. An id may add `Shortcut`, the id of a rule that does all its work at the
/// tokens for which `takesShortcut` is set.
template <class CheckerType, RuleTraits Traits>
struct RuleId {
    using Checker = CheckerType;
    static constexpr RuleTraits traits = Traits;
};

template <class Id>
const Lexeme* parseWithX3(Situation& situation, const Lexeme* start, NodeRef node) {
    using Checker = typename Id::Checker;
    TokenIterator first{start};
    const Context<Checker> context(static_cast<Checker&>(situation));
    return x3::rule<Id, NodeRef>("").parse(first, noEnd, context, x3::unused, node) ? first.token : nullptr;
}

/// One function for the whole of a rule. Left to itself, the compiler stops inlining part-way through X3's layers.
template <class Id>
requires(!Id::traits.cold) [[gnu::flatten, gnu::noinline]] const Lexeme* parseRule(Situation& c, const Lexeme* start,
                                                                                   NodeRef node, const Routine&) {
    return parseWithX3<Id>(c, start, node);
}

template <class Id>
requires(Id::traits.cold) [[gnu::cold, gnu::noinline]] const Lexeme* parseRule(Situation& c, const Lexeme* start,
                                                                               NodeRef node, const Routine&) {
    return parseWithX3<Id>(c, start, node);
}

template <class Id>
inline constexpr Routine routineOf{parseRule<Id>,          Id::traits.index,  Id::traits.nodeWords,
                                   Id::traits.recursive,   Id::traits.ranked, Id::traits.givesFrame,
                                   Id::traits.isRepetition};

/// The only forced inlining here. GCC orders its work as if such a function called nothing, which hides the grammar's
/// cycles from it; and it can flatten only what it has already worked on.
template <class Id>
AGRT_INLINE inline bool callRule(TokenIterator& first, Situation& situation, NodeRef node) {
    first.token = parseRule<Id>(situation, first.token, node, routineOf<Id>);
    return __builtin_expect(first.token != nullptr, true);
}

template <const auto& Rule>
using IdOf = typename std::remove_cvref_t<decltype(Rule)>::id;

/// Parses a child with its actions, into the frame's field unless that is null.
template <const auto& Rule, Use At, auto Field, auto After, auto Before>
struct Child : Matcher<Child<Rule, At, Field, After, Before>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
        using Id = IdOf<Rule>;
        Checker& c = context.val;
        Words<isGiven<Field> ? 0 : Id::traits.nodeWords> unkept;
        NodeRef node = fieldOr<Field>(frame, unkept);
        if constexpr (isGiven<Before>)
            if (c.input.acts()) Before(c, frame);

        bool matched = false;
        if (!beginChild(c.input, Id::traits.ranked, first.token, node,
                        levelAt(At, first.token, Checker::precedences))) {
            first.token = c.input.detour(routineOf<Id>, first.token, node, At.occurrence);
            matched = first.token != nullptr;
        } else if constexpr (Id::traits.inlined) {
            matched = Rule.parse(first, noEnd, context, x3::unused, node);
        } else if constexpr (requires { typename Id::Shortcut; }) {
            matched = Id::takesShortcut[first.token->kind] ? callRule<typename Id::Shortcut>(first, c, node)
                                                           : callRule<Id>(first, c, node);
        } else {
            matched = callRule<Id>(first, c, node);
        }

        if constexpr (isGiven<After>)
            if (matched && c.input.acts()) After(c, frame, node);
        return matched;
    }
};

template <const auto& Rule, Use At, auto Field = nullptr, auto After = nullptr, auto Before = nullptr>
inline constexpr Child<Rule, At, Field, After, Before> child{};

/// In indirect left recursion: lets another nonterminal go on from what the rule has parsed so far.
template <const auto& Rule>
struct HandOver : Matcher<HandOver<Rule>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) {
        context.val.input.level = 0;
        return callRule<IdOf<Rule>>(first, context.val, frame.self);
    }
};

template <const auto& Rule>
inline constexpr HandOver<Rule> handOver{};

} // namespace agrt
