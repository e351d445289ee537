#pragma once

#include <cstddef>
#include <string_view>

namespace agrt {

constexpr bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

struct Character {
    char32_t code;
    std::size_t size; ///< In bytes.
    bool valid;
};

inline constexpr std::string_view utf8Bom = "\xEF\xBB\xBF";
inline constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

/// Decodes the start of a text that is not empty. A byte that starts no UTF-8 sequence is an invalid character.
constexpr Character firstCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1, true};
    constexpr Character invalid{0xFFFD, 1, false};
    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return invalid;
    char32_t code = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if (!continuesCharacter(byte)) return invalid;
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? invalid : Character{code, size, true};
}

} // namespace agrt
