#pragma once

// Predictive choices and loops. Each takes only the branch that its Decision picks, so no action is ever undone.

#include <agrt/x3/basics.hpp>
#include <agrt/x3/token_tests.hpp>

namespace agrt {

template <std::size_t Index, class Parser>
struct Branch {
    Parser parser;
};

struct Every {
    template <std::size_t>
    static constexpr bool admits = true;
};

template <const Decision& Table>
struct TriedIn {
    template <std::size_t Index>
    static constexpr bool admits = Table.tries(Index);
};

template <class Indices, class... Parsers>
struct Branches;

template <std::size_t... Index, class... Parser>
struct Branches<std::index_sequence<Index...>, Parser...> : Branch<Index, Parser>... {
    static constexpr unsigned count = sizeof...(Index);

    /// A branch past the last is empty. No code is made for those that the filter does not admit.
    template <class Filter = Every, class Checker, class Frame>
    bool take(unsigned branch, TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        bool matched = true;
        static_cast<void>(
            ((Filter::template admits<Index> && branch == Index &&
              (matched = this->Branch<Index, Parser>::parser.parse(first, noEnd, context, frame, x3::unused), true)) ||
             ...));
        return matched;
    }
};

template <class... Parsers>
using BranchesOf = Branches<std::index_sequence_for<Parsers...>, Parsers...>;

/// Sets the branch to take, or notes the failure and gives false.
template <const Decision& Table, class Options, class Checker, class Frame>
bool decide(unsigned& branch, [[maybe_unused]] const Options& options, TokenIterator& first,
            const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
    Input& input = context.val.input;
    if (decideByTests<Table>(branch, input, first.token, first.token->kind)) [[likely]]
        return true;
    if constexpr (Table.takesOneToken && !testsIn<Table, 0>.leavesToTable) {
        branch = Decision::fail;
        return input.fail(input.tokens.indexOf(first.token), Table.expected), false;
    } else if constexpr (Table.trials.empty()) {
        branch = decide(Table, input, first.token, nullptr);
    } else {
        branch = decide(Table, input, first.token, [&] {
            return [&options, &c = context.val, &frame](unsigned tried, const Lexeme* start) {
                TokenIterator next{start};
                const bool matched = options.template take<TriedIn<Table>>(tried, next, Context<Checker>(c), frame);
                return matched ? next.token : nullptr;
            };
        });
    }
    return !Table.canFail || branch != Decision::fail;
}

template <const Decision& Table, class Options>
struct Choice : Matcher<Choice<Table, Options>> {
    Options options;

    template <class Checker, class Frame>
    bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        unsigned branch = 0;
        return decide<Table>(branch, options, first, context, frame) && options.take(branch, first, context, frame);
    }
};

template <const Decision& Table, class... Parsers>
constexpr auto choose(const Parsers&... parsers) {
    return Choice<Table, BranchesOf<Parsers...>>{{}, {{parsers}...}};
}

/// Takes branches until the decision picks none. With a `level`, operators that do not beat it end the loop too.
template <const Decision& Table, class Options, class Checker, class Frame>
bool loop(const Options& options, unsigned level, TokenIterator& first, const Context<Checker>& context, Frame& frame) {
    Input& input = context.val.input;
    for (unsigned branch = 0; decide<Table>(branch, options, first, context, frame);) {
        if (branch >= Options::count) return true;
        if (const Binding binding = bindingAt(Table, branch, level, input, first.token, Checker::precedences);
            binding != Binding::takes)
            return binding == Binding::yields;
        const TokenIndex start = input.startIteration(first.token);
        if (!options.take(branch, first, context, frame)) return false;
        input.endIteration(start, first.token);
    }
    return false;
}

template <const Decision& Table, class Options>
struct Star : Matcher<Star<Table, Options>> {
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
struct Plus : Matcher<Plus<Table, Item, Separator>> {
    Item item;
    Separator separator;

    template <class Filter, class Checker, class Frame>
    bool take(unsigned branch, TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        return branch != 0 || (separator.parse(first, noEnd, context, frame, x3::unused) &&
                               item.parse(first, noEnd, context, frame, x3::unused));
    }

    template <class Checker, class Frame>
    bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        Input& input = context.val.input;
        for (TokenIndex start = Input::unrecorded; item.parse(first, noEnd, context, frame, x3::unused);) {
            input.endIteration(start, first.token);
            unsigned branch = 0;
            if (!decide<Table>(branch, *this, first, context, frame)) return false;
            if (branch != 0) return true;
            start = input.startIteration(first.token);
            if (!separator.parse(first, noEnd, context, frame, x3::unused)) return false;
        }
        return false;
    }
};

template <const Decision& Table, class Item, class Separator = Nothing>
constexpr auto plus(const Item& item, const Separator& separator = {}) {
    return Plus<Table, Item, Separator>{{}, item, separator};
}

/// Left recursion as a loop: the start, and then tails that each take what came before as their left operand.
/// If it is ranked, some callers want it as an operand of a certain level.
template <const Decision& Table, bool Ranked, class Start, class Tails>
struct Climb : Matcher<Climb<Table, Ranked, Start, Tails>> {
    Start start;
    Tails tails;

    template <class Checker>
    bool match(TokenIterator& first, const Context<Checker>& context, NodeRef node) const {
        const unsigned level = Ranked ? context.val.input.level : 0;
        return start.parse(first, noEnd, context, node, x3::unused) && loop<Table>(tails, level, first, context, node);
    }
};

template <const Decision& Table, class Start, class... Tails>
constexpr auto climb(const Start& start, const Tails&... tails) {
    return Climb<Table, false, Start, BranchesOf<Tails...>>{{}, start, {{tails}...}};
}

template <const Decision& Table, class Start, class... Tails>
constexpr auto climbByLevel(const Start& start, const Tails&... tails) {
    return Climb<Table, true, Start, BranchesOf<Tails...>>{{}, start, {{tails}...}};
}

} // namespace agrt
