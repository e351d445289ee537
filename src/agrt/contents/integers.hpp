// Ints of any size. One that is not small is the Text of its decimal digits, so equal Ints are still equal words.
#pragma once

#include <agrt/contents/made_text.hpp>

#include <optional>

namespace agrt {

/// The shortest decimal form of an optional minus and digits. Nothing for any other text, or past maxIntBits.
std::optional<std::string> decimalOf(std::string_view digits, int base = 10);

std::string decimalOf(const NameTable& texts, Int number);
/// Nothing unless the shortest decimal form is that of a small Int.
std::optional<Int> smallInt(std::string_view decimal);
/// `none` where `decimalOf` gives nothing.
Option<Int> readInt(Situation& situation, NameTable& texts, std::string_view digits, int base = 10);

enum class Arithmetic { add, subtract, multiply, divide, remainder, bitAnd, bitOr, bitXor, shiftLeft, shiftRight };

/// The error value past maxIntBits. A divisor is not zero, nor a shift negative. Bits are in two's complement.
Int calculate(Situation& situation, NameTable& texts, Arithmetic operation, Int a, Int b);
/// The same for decimal forms. Nothing past maxIntBits, for a divisor of zero or for a negative shift.
std::optional<std::string> calculateDecimal(Arithmetic operation, const std::string& a, const std::string& b);

} // namespace agrt
