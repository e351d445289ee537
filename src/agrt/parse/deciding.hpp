// Choosing a branch, for both the X3 parsers and the interpreter. With a constant Decision, little of it is left.
#pragma once

#include <agrt/parse/input.hpp>

namespace agrt {

/// A branch, Decision::fail, or a trial. The tokens may move.
AGRT_INLINE inline unsigned lookAhead(const Decision& table, Input& input, const Lexeme*& first) {
    unsigned verdict = table.verdicts[first->kind];
    if (table.takesOneToken) return verdict;
    for (std::ptrdiff_t ahead = 1; (verdict & Decision::deeper) != 0; ++ahead)
        verdict = table.verdicts[(verdict & Decision::indexMask) * table.tokenKinds + input.peek(first, ahead)];
    return verdict;
}

template <class Skim>
[[gnu::noinline]] unsigned decideByTrial(const Decision& table, unsigned verdict, Input& input, TokenIndex first,
                                         Skim skim) {
    const auto call = [](const void* closure, unsigned branch, const Lexeme* start) {
        return (*static_cast<const Skim*>(closure))(branch, start);
    };
    return input.trial(table.trials[verdict & Decision::indexMask], first, {call, &skim});
}

/// Gives the branch to take, or notes the failure and gives Decision::fail. `makeSkim` is called only for a trial, and
/// for a decision without any it may be `nullptr`. Its `skim(branch, first)` gives the token after a branch, or null.
template <class MakeSkim>
AGRT_INLINE inline unsigned decide(const Decision& table, Input& input, const Lexeme*& first,
                                   const MakeSkim& makeSkim) {
    unsigned verdict = lookAhead(table, input, first);
    if constexpr (!std::is_null_pointer_v<MakeSkim>) {
        if ((verdict & Decision::trial) != 0) [[unlikely]] {
            const TokenIndex index = input.tokens.indexOf(first);
            verdict = decideByTrial(table, verdict, input, index, makeSkim());
            first = input.tokens.pointerTo(index);
        }
    }
    if (table.canFail && verdict == Decision::fail) [[unlikely]]
        input.fail(input.tokens.indexOf(first), table.expected);
    return verdict;
}

/// What an operator does with the operand of a level before it.
enum class Binding { takes, yields, cannotChain };

AGRT_INLINE inline Binding bindingAt(const Decision& table, unsigned branch, unsigned level, Input& input,
                                     const Lexeme* next, const Precedence* ofTokens) {
    const Precedence& own = table.precedenceOf(branch, ofTokens[next->kind]);
    if (level == 0 || level < own.yieldsFrom) return Binding::takes;
    if (own.chains || level != own.level) return Binding::yields;
    input.fail(input.tokens.indexOf(next), Failure::Cause::chainedOperator);
    return Binding::cannotChain;
}

} // namespace agrt
