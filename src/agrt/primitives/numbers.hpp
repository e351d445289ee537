#pragma once

#include <agrt/check/check.hpp>
#include <agrt/contents/integers.hpp>
#include <agrt/contents/order.hpp>

namespace agrt::primitive {

[[gnu::cold]] Int exactly(Check& c, Here here, Arithmetic operation, Int a, Int b);

/// `compute` works on small numbers. It gives the result, and whether it overflowed.
template <class Compute>
AGRT_INLINE inline Int arithmetic(Check& c, Here here, Arithmetic operation, Int a, Int b, const Compute& compute) {
    std::int64_t result = 0;
    if (a.isSmall() && b.isSmall() && !compute(a.value(), b.value(), &result) && Int::fits(result))
        return Int::of(result);
    return exactly(c, here, operation, a, b);
}

template <class Compute>
auto neverOverflowing(Compute compute) {
    return [compute](std::int64_t x, std::int64_t y, std::int64_t* result) { return *result = compute(x, y), false; };
}

inline Int add(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::add, a, b,
                      [](auto x, auto y, auto* result) { return __builtin_add_overflow(x, y, result); });
}
inline Int subtract(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::subtract, a, b,
                      [](auto x, auto y, auto* result) { return __builtin_sub_overflow(x, y, result); });
}
inline Int multiply(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::multiply, a, b,
                      [](auto x, auto y, auto* result) { return __builtin_mul_overflow(x, y, result); });
}
inline Int bitAnd(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::bitAnd, a, b, neverOverflowing(std::bit_and()));
}
inline Int bitOr(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::bitOr, a, b, neverOverflowing(std::bit_or()));
}
inline Int bitXor(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::bitXor, a, b, neverOverflowing(std::bit_xor()));
}

Int divide(Check& c, Here here, Int a, Int b);
Int remainder(Check& c, Here here, Int a, Int b);
Int shiftLeft(Check& c, Here here, Int a, Int b);
Int shiftRight(Check& c, Here here, Int a, Int b);

inline Int negate(Check& c, Here here, Int a) {
    return a.isSmall() ? Int::of(-a.value()) : subtract(c, here, Int::of(0), a);
}
inline Int complement(Check& c, Here here, Int a) { return subtract(c, here, Int::of(-1), a); }

inline Bool less(Check& c, Int a, Int b) {
    if (a.isSmall() && b.isSmall()) [[likely]]
        return Bool::of(a.bits < b.bits);
    return a.isError() || b.isError() ? Bool{} : Bool::of(std::is_lt(compareInts(c.texts, a, b)));
}

Int sum(Check& c, Here here, List<Int> list);
List<Int> range(Check& c, Here here, Int from, Int to);
Option<Int> toInt(Check& c, Text text);
Option<Int> tokenToInt(Check& c, NodeRef node);
Option<Int> toIntInBase(Check& c, Here here, Text text, Int base);

} // namespace agrt::primitive
