#include <agrt/primitives/numbers.hpp>

#include <charconv>

namespace agrt::primitive {

Int exactly(Check& c, Here here, Arithmetic operation, Int a, Int b) {
    if (a.isError() || b.isError()) return {};
    const Int result = calculate(c, c.texts, operation, a, b);
    if (result.isError())
        c.reporter.ruleFailed(here.span(), "a number passes the limit of " + std::to_string(maxIntBits) + " bits");
    return result;
}

namespace {

/// The right operand, or after a report the error value.
Int unless(bool isWrong, Check& c, Here here, Int a, Int b, const char* cause) {
    if (isWrong && !a.isError()) c.reporter.ruleFailed(here.span(), cause);
    return isWrong ? Int{} : b;
}

Int divisor(Check& c, Here here, Int a, Int b) {
    return unless(b.bits == Int::of(0).bits, c, here, a, b, "a number is divided by zero");
}

Int distance(Check& c, Here here, Int a, Int b) {
    return unless(less(c, b, Int::of(0)).isTrue(), c, here, a, b, "a number is shifted by a negative distance");
}

constexpr std::int64_t signBit = 63;

Option<Int> decimalIn(Check& c, std::string_view digits) {
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), value);
    if (failure != std::errc() || end != digits.end()) return Option<Int>::none();
    return Int::fits(value) ? Option<Int>::some(Int::of(value)) : readInt(c, c.texts, digits);
}

} // namespace

Int divide(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::divide, a, divisor(c, here, a, b), neverOverflowing(std::divides()));
}

Int remainder(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::remainder, a, divisor(c, here, a, b), neverOverflowing(std::modulus()));
}

Int shiftLeft(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::shiftLeft, a, distance(c, here, a, b), [](auto x, auto y, auto* result) {
        return y >= signBit || __builtin_mul_overflow(x, std::int64_t{1} << y, result);
    });
}

Int shiftRight(Check& c, Here here, Int a, Int b) {
    return arithmetic(c, here, Arithmetic::shiftRight, a, distance(c, here, a, b),
                      neverOverflowing([](auto x, auto y) { return x >> std::min(y, signBit); }));
}

Int sum(Check& c, Here here, List<Int> list) {
    Int total = list.isError() ? Int{} : Int::of(0);
    for (const Int each : list) total = add(c, here, total, each);
    return total;
}

List<Int> range(Check& c, Here here, Int from, Int to) {
    const Int count = subtract(c, here, to, from);
    if (count.isError()) return {};
    if (less(c, count, Int::of(1)).isTrue()) return List<Int>::empty();
    // The arena refuses a list of the largest size.
    const auto size = static_cast<std::uint32_t>(
        count.isSmall() ? std::min<std::int64_t>(count.value(), ListHead::lasting) : ListHead::lasting);
    const auto numbers = List<Int>::withRoom(c.scratch, size, size);
    for (std::uint32_t i = 0; i < size; ++i) numbers[i] = add(c, here, from, Int::of(i));
    return numbers;
}

Option<Int> toInt(Check& c, Text text) { return text.isError() ? Option<Int>{} : decimalIn(c, c.texts.view(text)); }

Option<Int> tokenToInt(Check& c, NodeRef node) {
    const Token token = tokenOf(node);
    if (token.name != 0 || token.span.size() == 0) return toInt(c, {token.name});
    return decimalIn(c, c.source->text(token.span));
}

Option<Int> toIntInBase(Check& c, Here here, Text text, Int base) {
    constexpr int digitsAndLetters = 36;
    if (text.isError() || base.isError()) return {};
    if (base.value() >= 2 && base.value() <= digitsAndLetters)
        return readInt(c, c.texts, c.texts.view(text), static_cast<int>(base.value()));
    c.reporter.ruleFailed(here.span(), "the base of a number is not from 2 to 36");
    return {};
}

} // namespace agrt::primitive
