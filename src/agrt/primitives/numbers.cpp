#include <agrt/primitives/numbers.hpp>

#include <charconv>

namespace agrt::primitive {

namespace {

/// `compute` gives the result, and whether it overflowed.
template <class Compute>
Int arithmetic(Check& c, Here here, Int a, Int b, const Compute& compute) {
    if (a.isError() || b.isError()) return {};
    std::int64_t result = 0;
    if (!compute(a.value(), b.value(), &result) && result <= Int::largest && result >= -Int::largest)
        return Int::of(result);
    c.reporter.ruleFailed(here.span(), "a number is too large for 64 bits");
    return {};
}

bool canDivide(Check& c, Here here, Int a, Int b) {
    if (a.isError() || b.isError()) return false;
    if (b.value() == 0) c.reporter.ruleFailed(here.span(), "a number is divided by zero");
    return b.value() != 0;
}

} // namespace

Int add(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, a, b, [](auto x, auto y, auto* result) { return __builtin_add_overflow(x, y, result); });
}

Int subtract(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, a, b, [](auto x, auto y, auto* result) { return __builtin_sub_overflow(x, y, result); });
}

Int multiply(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, a, b, [](auto x, auto y, auto* result) { return __builtin_mul_overflow(x, y, result); });
}

Int divide(Check& c, Here here, Int a, Int b) {
    return canDivide(c, here, a, b) ? Int::of(a.value() / b.value()) : Int{};
}

Int remainder(Check& c, Here here, Int a, Int b) {
    return canDivide(c, here, a, b) ? Int::of(a.value() % b.value()) : Int{};
}

Int sum(Check& c, Here here, List<Int> list) {
    Int total = list.isError() ? Int{} : Int::of(0);
    for (const Int each : list) total = add(c, here, total, each);
    return total;
}

Option<Int> toInt(Check& c, Text text) {
    if (text.isError()) return {};
    const std::string_view digits = c.texts.view(text);
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool fits = failure == std::errc() && value <= Int::largest && value >= -Int::largest;
    return fits && end == digits.data() + digits.size() ? Option<Int>::some(Int::of(value)) : Option<Int>::none();
}

} // namespace agrt::primitive
