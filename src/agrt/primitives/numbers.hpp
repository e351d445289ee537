#pragma once

#include <agrt/check/check.hpp>
#include <agrt/contents/order.hpp>

namespace agrt::primitive {

Int add(Check& c, Here here, Int a, Int b);
Int subtract(Check& c, Here here, Int a, Int b);
Int multiply(Check& c, Here here, Int a, Int b);
Int divide(Check& c, Here here, Int a, Int b);
Int remainder(Check& c, Here here, Int a, Int b);
Int bitAnd(Check& c, Here here, Int a, Int b);
Int bitOr(Check& c, Here here, Int a, Int b);
Int bitXor(Check& c, Here here, Int a, Int b);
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
Option<Int> toIntInBase(Check& c, Here here, Text text, Int base);

} // namespace agrt::primitive
