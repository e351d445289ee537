#include "ag/lexer/regex.hpp"

#include <algorithm>

namespace ag::lexer {

ByteSet byteRange(unsigned first, unsigned last) { return ByteSet().set() >> (255 - (last - first)) << first; }

Regex Regex::literal(std::string_view text) {
    Regex result;
    for (const unsigned char byte : text) result.parts.push_back(oneOf(ByteSet().set(byte)));
    return result;
}

Regex Regex::inAnyCase(std::string_view text) {
    Regex result = literal(text);
    for (Regex& part : result.parts)
        part.bytes |= (part.bytes & byteRange('a', 'z')) >> ('a' - 'A') | (part.bytes & byteRange('A', 'Z'))
                                                                              << ('a' - 'A');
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
    case Form::sequence:
    case Form::shortest:
    case Form::group: break;
    }
    return std::ranges::all_of(parts, &Regex::matchesEmpty);
}

bool Regex::isBounded() const { return max != unbounded && std::ranges::all_of(parts, &Regex::isBounded); }

bool Regex::isAscii() const { return (bytes >> 0x80).none() && std::ranges::all_of(parts, &Regex::isAscii); }

std::optional<std::string> Regex::onlyText() const {
    std::string text;
    for (std::size_t byte = 0; byte < bytes.size(); ++byte)
        if (bytes[byte]) text += static_cast<char>(byte);
    if (text.size() > 1 || form == Form::repeat || (form == Form::choice && parts.size() != 1)) return std::nullopt;
    for (const Regex& part : parts) {
        const auto more = part.onlyText();
        if (!more) return std::nullopt;
        text += *more;
    }
    return text;
}

} // namespace ag::lexer
