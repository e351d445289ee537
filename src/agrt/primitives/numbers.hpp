#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

Int add(Check& c, Here here, Int a, Int b);
Int subtract(Check& c, Here here, Int a, Int b);
Int multiply(Check& c, Here here, Int a, Int b);
Int divide(Check& c, Here here, Int a, Int b);
Int remainder(Check& c, Here here, Int a, Int b);
inline Int negate(Int a) { return a.isError() ? a : Int::of(-a.value()); }
inline Bool less(Int a, Int b) { return a.isError() || b.isError() ? Bool{} : Bool::of(a.bits < b.bits); }
Int sum(Check& c, Here here, List<Int> list);
Option<Int> toInt(Check& c, Text text);

} // namespace agrt::primitive
