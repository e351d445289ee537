#include "ag/lexer/regex.hpp"

#include <algorithm>

namespace ag::lexer {

ByteSet byteRange(unsigned first, unsigned last) { return ByteSet().set() >> (255 - (last - first)) << first; }

Regex Regex::literal(std::string_view text) {
    Regex result;
    for (const unsigned char byte : text) result.parts.push_back(oneOf(ByteSet().set(byte)));
    return result;
}

Regex Regex::repeat(Regex part, int min, int max) {
    Regex result{Form::repeat, {}, {}, min, max};
    result.parts.push_back(std::move(part));
    return result;
}

bool Regex::matchesEmpty() const {
    switch (form) {
    case Form::byte: return false;
    case Form::characterEnd: return true;
    case Form::choice: return std::ranges::any_of(parts, &Regex::matchesEmpty);
    case Form::repeat: return min == 0 || parts.front().matchesEmpty();
    case Form::sequence: break;
    }
    return std::ranges::all_of(parts, &Regex::matchesEmpty);
}

} // namespace ag::lexer
