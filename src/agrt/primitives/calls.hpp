#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

[[noreturn]] void refuseCall(const Check& c, const char* function);

/// Starts a function of the spec that is recursive, or whose calls can multiply.
inline void enterCall(Check& c, Here here, const char* function) {
    c.progress = here.span();
    c.stack.check();
    const std::size_t allowed = baseCalls + callsForEachByte * c.input.text.size();
    if (c.callDepth == maxCallDepth || ++c.countedCalls > allowed) refuseCall(c, function);
    if (c.callDepth++ == 0) c.guesses = 0;
}

inline void leaveCall(Check& c) { --c.callDepth; }

/// Starts a rule that can grow a value past a limit. Gives what `leaveRule` needs.
inline Word enterRule(Check& c, Here here, const char* rule) {
    c.progress = here.span();
    return wordFor(std::exchange(c.rule, rule));
}

inline void leaveRule(Check& c, Word outer) { c.rule = addressIn<const char>(outer); }

inline Bool hasConstant(Check& c, std::size_t index) {
    return Bool::of(index < c.constants.size() && c.constants[index] != pendingWord);
}
inline Any constantAt(Check& c, std::size_t index) { return c.constants[index]; }
inline void defineConstant(Check& c, std::size_t index, Any value) {
    c.constants.resize(std::max(c.constants.size(), index + 1), pendingWord);
    c.constants[index] = value.bits;
}

/// Whether to run a right side of `&&` or `||` that may recur. Beside the error value it may still decide the result,
/// but in `t is array(e) && isOpen(e)` the left side was what ended the recursion.
inline Bool mayGoOn(Check& c, Bool left) {
    return Bool::of(!left.isError() || c.callDepth == 0 || ++c.guesses <= maxGuesses);
}

inline Any callExtern(Check& c, Here here, int function, Several arguments) {
    return c.callExtern(function, {reinterpret_cast<const Word*>(arguments.data()), arguments.size()}, here.span());
}

} // namespace agrt::primitive
