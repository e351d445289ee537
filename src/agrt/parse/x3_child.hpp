#pragma once

// Parsers for the nonterminals of an alternative.

#include <agrt/parse/x3_basics.hpp>

namespace agrt {

/// The base of the id of a generated rule.
template <class CheckerType, std::uint16_t Index, bool Recursive, bool Ranked, bool Inlined>
struct RuleId {
    using Checker = CheckerType;
    static constexpr std::uint16_t index = Index;
    static constexpr bool recursive = Recursive;
    static constexpr bool ranked = Ranked;
    static constexpr bool inlined = Inlined;
};

/// One function for the whole of a rule. Left to itself, the compiler stops inlining part-way through X3's layers.
template <class Id>
[[gnu::flatten, gnu::noinline]] const Lexeme* parseRule(Evaluator& evaluator, const Lexeme* start, void* node) {
    using Checker = typename Id::Checker;
    using Node = typename Checker::Node;
    TokenIterator first{start};
    const Context<Checker> context(static_cast<Checker&>(evaluator));
    const bool matched = x3::rule<Id, Node>("").parse(first, noEnd, context, x3::unused, *static_cast<Node*>(node));
    return matched ? first.token : nullptr;
}

/// The only forced inlining here. GCC orders its work as if such a function called nothing, which hides the grammar's
/// cycles from it; and it can flatten only what it has already worked on.
template <class Id>
AGRT_INLINE inline bool callRule(TokenIterator& first, Evaluator& evaluator, void* node) {
    first.token = parseRule<Id>(evaluator, first.token, node);
    return __builtin_expect(first.token != nullptr, true);
}

template <class Id>
inline constexpr Routine routineOf{parseRule<Id>, Id::index, Id::recursive, Id::ranked};

template <const auto& Rule>
using IdOf = typename std::remove_cvref_t<decltype(Rule)>::id;

/// The level of an operand that takes the precedence of the token before it.
inline constexpr int levelOfOperator = -1;

template <int Level, class Checker>
std::uint16_t levelAt([[maybe_unused]] TokenIterator first) {
    if constexpr (Level == levelOfOperator)
        return Checker::precedences[first.token[-1].kind].level;
    else
        return Level;
}

/// Parses a nonterminal into the node, with the chains threaded through it.
template <const auto& Rule, class Checker, class Node>
bool descend(TokenIterator& first, const Context<Checker>& context, Node& node, int occurrence, std::uint16_t level) {
    Checker& c = context.val;
    if (IdOf<Rule>::ranked) c.input.level = level;
    node.span.begin = first.token->span.begin;
    if constexpr (Checker::hasChains) node.before = c.chains;
    bool matched = false;
    if (StackGuard::position() < c.input.detourBelow) [[unlikely]] {
        first.token = c.input.detour(routineOf<IdOf<Rule>>, first.token, &node, occurrence);
        matched = first.token != nullptr;
    } else if constexpr (IdOf<Rule>::inlined) {
        matched = Rule.parse(first, noEnd, context, x3::unused, node);
    } else {
        matched = callRule<IdOf<Rule>>(first, c, &node);
    }
    if constexpr (Checker::hasChains) node.after = c.chains;
    return matched;
}

/// Parses a child with its actions, into the frame's slot unless that is null. `Exchange` swaps the child's inherited
/// values in before it and out after it.
template <const auto& Rule, int Occurrence, auto Slot, int Level, auto Exchange>
struct Child : Primitive<Child<Rule, Occurrence, Slot, Level, Exchange>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
        using Node = typename Checker::Node;
        Checker& c = context.val;
        Node unread;
        Node* node = &unread;
        if constexpr (std::is_same_v<decltype(Slot), Node Frame::*>)
            node = &(frame.*Slot);
        else if constexpr (!std::is_null_pointer_v<decltype(Slot)>)
            node = c.input.acts() ? &nextIn(frame.*Slot, c.scratch) : node;
        constexpr bool exchanges = !std::is_null_pointer_v<decltype(Exchange)>;
        if constexpr (exchanges)
            if (c.input.acts()) Exchange(c, frame);
        const bool matched = descend<Rule>(first, context, *node, Occurrence, levelAt<Level, Checker>(first));
        if constexpr (exchanges)
            if (c.input.acts()) Exchange(c, frame);
        return matched;
    }
};

template <const auto& Rule, int Occurrence, auto Slot = nullptr, int Level = 0, auto Exchange = nullptr>
inline constexpr Child<Rule, Occurrence, Slot, Level, Exchange> child{};

/// Matches nothing. What the rule has parsed so far becomes the frame's first occurrence. In a deferred frame,
/// `Waiting` gets the operand's own frame if that has not been run.
template <auto Slot, auto Waiting>
struct LeftOperand : Primitive<LeftOperand<Slot, Waiting>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator&, const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
        Checker& c = context.val;
        if (!c.input.acts()) return true;
        if constexpr (!std::is_null_pointer_v<decltype(Slot)>) {
            copyNode(frame.*Slot, frame.self);
            if constexpr (Checker::hasChains) (frame.*Slot).after = c.chains;
        }
        if constexpr (!std::is_null_pointer_v<decltype(Waiting)>)
            if (c.agenda.collector != nullptr) frame.*Waiting = {c.agenda.collected, 0, 0, 1, 0, 0};
        if (c.observer != nullptr) [[unlikely]]
            c.node = c.observer->enterAround(c.node);
        return true;
    }
};

template <auto Slot = nullptr, auto Waiting = nullptr>
inline constexpr LeftOperand<Slot, Waiting> leftOperand{};

/// In indirect left recursion: lets another nonterminal go on from what the rule has parsed so far.
template <const auto& Rule>
struct HandOver : Primitive<HandOver<Rule>> {
    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) {
        context.val.input.level = 0;
        return callRule<IdOf<Rule>>(first, context.val, &frame.self);
    }
};

template <const auto& Rule>
inline constexpr HandOver<Rule> handOver{};

} // namespace agrt
