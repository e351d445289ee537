#include <agrt/contents/integers.hpp>

#include <boost/multiprecision/cpp_int.hpp>

#include <charconv>

namespace agrt {

namespace {

using Exact = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

bool isWithinLimit(const Exact& number) { return number == 0 || msb(abs(number)) < maxIntBits; }

Exact exactOf(const NameTable& texts, Int number) {
    return number.isSmall() ? Exact(number.value()) : Exact(std::string(texts.view({number.bits})));
}

Exact exactResult(Arithmetic operation, const Exact& a, const Exact& b) {
    // Any longer shift does what this one does.
    const auto distance = [&] { return b > maxIntBits ? maxIntBits : b.convert_to<unsigned>(); };
    switch (operation) {
    case Arithmetic::add: return a + b;
    case Arithmetic::subtract: return a - b;
    case Arithmetic::multiply: return a * b;
    case Arithmetic::divide: return a / b;
    case Arithmetic::remainder: return a % b;
    case Arithmetic::bitAnd: return a & b;
    case Arithmetic::bitOr: return a | b;
    case Arithmetic::bitXor: return a ^ b;
    case Arithmetic::shiftLeft: return a < 0 ? -(-a << distance()) : a << distance();
    case Arithmetic::shiftRight: return a < 0 ? -((-a - 1) >> distance()) - 1 : a >> distance();
    }
    return 0;
}

std::optional<Int> smallIntIn(std::string_view digits, int base) {
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), value, base);
    if (failure != std::errc() || end != digits.end() || !Int::fits(value)) return std::nullopt;
    return Int::of(value);
}

} // namespace

std::optional<std::string> decimalOf(std::string_view digits, int base) {
    const bool isNegative = digits.starts_with('-');
    digits.remove_prefix(isNegative ? 1 : 0);
    if (digits.empty()) return std::nullopt;
    Exact number = 0;
    for (const char& each : digits) {
        unsigned digit = 0;
        if (std::from_chars(&each, &each + 1, digit, base).ec != std::errc()) return std::nullopt;
        number = number * base + digit;
        if (!isWithinLimit(number)) return std::nullopt;
    }
    return (isNegative ? -number : number).str();
}

std::string decimalOf(const NameTable& texts, Int number) {
    return number.isSmall() ? std::to_string(number.value()) : std::string(texts.view({number.bits}));
}

std::optional<Int> smallInt(std::string_view decimal) { return smallIntIn(decimal, 10); }

Option<Int> readInt(Situation& situation, NameTable& texts, std::string_view digits, int base) {
    if (const auto small = smallIntIn(digits, base)) return Option<Int>::some(*small);
    const auto decimal = decimalOf(digits, base);
    return decimal ? Option<Int>{makeText(situation, texts, *decimal).bits} : Option<Int>::none();
}

Int calculate(Situation& situation, NameTable& texts, Arithmetic operation, Int a, Int b) {
    const Exact result = exactResult(operation, exactOf(texts, a), exactOf(texts, b));
    if (abs(result) <= Int::largest) return Int::of(result.convert_to<std::int64_t>());
    return isWithinLimit(result) ? Int{makeText(situation, texts, result.str()).bits} : Int{};
}

std::optional<std::string> calculateDecimal(Arithmetic operation, const std::string& a, const std::string& b) {
    using enum Arithmetic;
    const Exact right(b);
    if ((operation == divide || operation == remainder) && right == 0) return std::nullopt;
    if ((operation == shiftLeft || operation == shiftRight) && right < 0) return std::nullopt;
    const Exact result = exactResult(operation, Exact(a), right);
    return isWithinLimit(result) ? std::optional(result.str()) : std::nullopt;
}

} // namespace agrt
