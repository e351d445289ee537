#include "ag/schedule/counted_calls.hpp"

#include <algorithm>
#include <numeric>

namespace ag::schedule {

namespace {

/// Counting costs time, and ordinary functions stay far below this.
constexpr std::size_t maxUncountedCalls = 10'000;
/// A guess. Any number above one reveals loops that are nested through many calls.
constexpr std::size_t turnsOfALoop = 4;

std::size_t callsIn(const Term& term, const std::vector<std::size_t>& callsUnder) {
    std::size_t calls = term.op == Term::Op::call ? 1 + callsUnder[term.index] : 0;
    for (const Term& operand : term.operands) calls += callsIn(operand, callsUnder);
    return std::min(term.op == Term::Op::forEach ? calls * turnsOfALoop : calls, maxUncountedCalls);
}

} // namespace

std::vector<bool> functionsToCount(const Spec& spec, const std::vector<grammar::Set>& reach) {
    const std::size_t count = spec.functions.size();
    // Outside a recursion, a function leads to more functions than any that it calls.
    std::vector<std::size_t> calleesFirst(count);
    std::iota(calleesFirst.begin(), calleesFirst.end(), 0);
    std::ranges::sort(calleesFirst, {}, [&](std::size_t each) { return reach[each].count(); });

    std::vector<std::size_t> callsUnder(count);
    std::vector<bool> counted(count);
    for (const std::size_t function : calleesFirst) {
        if (reach[function][function]) {
            counted[function] = true;
            continue;
        }
        callsUnder[function] = callsIn(spec.functions[function].body.term, callsUnder);
        if (callsUnder[function] < maxUncountedCalls) continue;
        counted[function] = true;
        for (const int callee : grammar::members(reach[function])) counted[callee] = true;
    }
    return counted;
}

} // namespace ag::schedule
