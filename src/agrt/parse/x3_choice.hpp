#pragma once

// Predictive choices and loops. Each takes only the branch that its Decision picks, so no action is ever undone.

#include <agrt/parse/x3_basics.hpp>

namespace agrt {

template <std::size_t Index, class Parser>
struct Branch {
    Parser parser;
};

template <class Indices, class... Parsers>
struct Branches;

template <std::size_t... Index, class... Parser>
struct Branches<std::index_sequence<Index...>, Parser...> : Branch<Index, Parser>... {
    static constexpr unsigned count = sizeof...(Index);

    /// A branch past the last is empty.
    template <class Checker, class Frame>
    bool take(unsigned branch, TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        bool matched = true;
        static_cast<void>(
            ((branch == Index &&
              (matched = this->Branch<Index, Parser>::parser.parse(first, noEnd, context, frame, x3::unused), true)) ||
             ...));
        return matched;
    }
};

template <class... Parsers>
using BranchesOf = Branches<std::index_sequence_for<Parsers...>, Parsers...>;

template <class Options, class Checker, class Frame>
[[gnu::noinline]] unsigned decideByTrial(std::span<const Decision::Candidate> candidates, const Options& options,
                                         TokenIndex first, const Context<Checker>& context, Frame& frame) {
    const auto skim = [&](unsigned branch, TokenIterator& at) { return options.take(branch, at, context, frame); };
    const auto call = [](const void* closure, unsigned branch, TokenIndex& index) {
        TokenIterator at{index};
        const bool matched = (*static_cast<decltype(&skim)>(closure))(branch, at);
        index = at.index;
        return matched;
    };
    return context.val.input.trial(candidates, first, {call, &skim});
}

/// The branch to take, or Decision::fail with the failure noted.
template <const Decision& Table, class Options, class Checker, class Frame>
[[gnu::always_inline]] inline unsigned decide([[maybe_unused]] const Options& options, TokenIndex first,
                                              const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
    Input& input = context.val.input;
    unsigned verdict = Table.verdicts[input.tokens.kind(first)];
    if constexpr (!Table.takesOneToken) {
        for (TokenIndex at = first + 1; (verdict & Decision::deeper) != 0; ++at)
            verdict = Table.verdicts[(verdict & Decision::indexMask) * Table.tokenKinds + input.peek(first, at)];
    }
    if constexpr (Table.trialCount != 0) {
        if ((verdict & Decision::trial) != 0)
            verdict = decideByTrial(Table.trials[verdict & Decision::indexMask], options, first, context, frame);
    }
    if (verdict == Decision::fail) input.fail(first, Table.expected);
    return verdict;
}

template <const Decision& Table, class Options>
struct Choice : Primitive<Choice<Table, Options>> {
    Options options;

    template <class Checker, class Frame>
    bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        const unsigned branch = decide<Table>(options, first.index, context, frame);
        return branch != Decision::fail && options.take(branch, first, context, frame);
    }
};

template <const Decision& Table, class... Parsers>
constexpr auto choose(const Parsers&... parsers) {
    return Choice<Table, BranchesOf<Parsers...>>{{}, {{parsers}...}};
}

/// How a token binds, where it is an operator.
struct Precedence {
    std::uint16_t level;
    std::uint16_t yieldsFrom; ///< It leaves an operand of this level or more to the operator on the left.
    bool chains;
};
inline constexpr Precedence unranked{0, 0xffff, true};

/// Takes branches until the decision picks none. With a `level`, operators that do not beat it end the loop too.
template <const Decision& Table, class Options, class Checker, class Frame>
[[gnu::always_inline]] inline bool loop(const Options& options, unsigned level, TokenIterator& first,
                                        const Context<Checker>& context, Frame& frame) {
    Input& input = context.val.input;
    for (;;) {
        const TokenIndex start = first.index;
        const unsigned branch = decide<Table>(options, start, context, frame);
        if (branch >= Options::count) return branch != Decision::fail;
        if (const Precedence& next = Checker::precedences[input.tokens.kind(start)];
            level != 0 && level >= next.yieldsFrom)
            return next.chains || level != next.level || input.fail(start, Failure::Cause::chainedOperator);
        if (!options.take(branch, first, context, frame)) return false;
        input.noteIteration(start, first.index);
    }
}

template <const Decision& Table, class Options>
struct Star : Primitive<Star<Table, Options>> {
    Options options;

    template <class Checker, class Frame>
    bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        return loop<Table>(options, 0, first, context, frame);
    }
};

template <const Decision& Table, class... Parsers>
constexpr auto star(const Parsers&... parsers) {
    return Star<Table, BranchesOf<Parsers...>>{{}, {{parsers}...}};
}

template <const Decision& Table, class Item, class Separator>
struct Plus : Primitive<Plus<Table, Item, Separator>> {
    Item item;
    Separator separator;

    template <class Checker, class Frame>
    bool take(unsigned branch, TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        return branch != 0 || (separator.parse(first, noEnd, context, frame, x3::unused) &&
                               item.parse(first, noEnd, context, frame, x3::unused));
    }

    template <class Checker, class Frame>
    bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        for (TokenIndex start = noEnd.index;;) {
            if (!item.parse(first, noEnd, context, frame, x3::unused)) return false;
            if (start != noEnd.index) context.val.input.noteIteration(start, first.index);
            start = first.index;
            const unsigned branch = decide<Table>(*this, start, context, frame);
            if (branch != 0) return branch != Decision::fail;
            if (!separator.parse(first, noEnd, context, frame, x3::unused)) return false;
        }
    }
};

template <const Decision& Table, class Item, class Separator = Nothing>
constexpr auto plus(const Item& item, const Separator& separator = {}) {
    return Plus<Table, Item, Separator>{{}, item, separator};
}

/// Left recursion as a loop: the start, and then tails that each take what came before as their left operand.
template <const Decision& Table, class Start, class Tails>
struct Climb : Primitive<Climb<Table, Start, Tails>> {
    Start start;
    Tails tails;

    template <class Checker, class Node>
    bool match(TokenIterator& first, const Context<Checker>& context, Node& node) const {
        const unsigned level = context.val.input.level;
        return start.parse(first, noEnd, context, node, x3::unused) && loop<Table>(tails, level, first, context, node);
    }
};

template <const Decision& Table, class Start, class... Tails>
constexpr auto climb(const Start& start, const Tails&... tails) {
    return Climb<Table, Start, BranchesOf<Tails...>>{{}, start, {{tails}...}};
}

} // namespace agrt
