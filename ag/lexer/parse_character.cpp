#include "ag/lexer/parse_character.hpp"

#include "ag/lexer/character_set.hpp"

#include <agrt/text/utf8.hpp>
#include <fmt/format.h>

#include <cctype>
#include <charconv>

namespace ag::lexer {
namespace {

constexpr std::string_view hexDigits = "0123456789abcdefABCDEF";
constexpr std::string_view controlLetters = "abefnrtv0";
constexpr std::string_view controlCharacters{"\a\b\x1b\f\n\r\t\v\0", controlLetters.size()};

/// A character, an escape or a range.
struct Item {
    CharacterSet characters{};
    ByteSet rawBytes{};               ///< From \x80 up, which stand for bytes and not for characters.
    std::optional<char32_t> single{}; ///< Set if it can be the end of a range.

    static Item character(char32_t code) { return {{{code, code}}, {}, code}; }
};

char32_t hexValue(std::string_view digits) {
    std::uint32_t value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    return value;
}

char32_t takeCharacter(PatternCursor& cursor) {
    const agrt::Character character = agrt::firstCharacter(cursor.rest());
    cursor.advance(character.size);
    if (!character.valid) cursor.fail(cursor.position() - 1, "this byte is not UTF-8; write it as \\xHH");
    return character.code;
}

Item byteEscape(PatternCursor& cursor, std::uint32_t begin) {
    const std::string_view digits = cursor.takeWhile(hexDigits, 2);
    if (digits.size() != 2) cursor.fail(begin, "'\\x' needs two hexadecimal digits, as in \\x1b");
    const char32_t value = hexValue(digits);
    return value < 0x80 ? Item::character(value) : Item{{}, ByteSet().set(value), value};
}

Item codePointEscape(PatternCursor& cursor, std::uint32_t begin) {
    const std::string_view digits = cursor.take("{") ? cursor.takeWhile(hexDigits, 6) : "";
    if (digits.empty() || !cursor.take("}"))
        cursor.fail(begin, "'\\u' needs one to six hexadecimal digits in braces, as in \\u{e9}");
    const char32_t code = hexValue(digits);
    if (code > CharacterSet::lastCodePoint || (code >= 0xD800 && code <= 0xDFFF))
        cursor.fail(begin, fmt::format("'{}' is not a Unicode character", cursor.since(begin)));
    return Item::character(code);
}

CharacterSet categoryEscape(PatternCursor& cursor, std::uint32_t begin) {
    const std::size_t close = cursor.rest().find('}');
    if (!cursor.rest().starts_with('{') || close == std::string_view::npos)
        cursor.fail(begin, fmt::format("'{}' needs a Unicode category in braces, as in \\p{{L}}", cursor.since(begin)));
    const std::string_view name = cursor.rest().substr(1, close - 1);
    cursor.advance(close + 1);
    if (auto members = CharacterSet::category(name)) return *members;
    cursor.fail(begin, fmt::format("'{}' is not a Unicode general category, such as L, Lu or Nd", name));
}

std::optional<CharacterSet> namedSet(PatternCursor& cursor, std::uint32_t begin, int lowerCaseLetter) {
    switch (lowerCaseLetter) {
    case 'd': return CharacterSet{{'0', '9'}};
    case 'w': return CharacterSet{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
    case 's': return CharacterSet{{'\t', '\r'}, {' ', ' '}};
    case 'p': return categoryEscape(cursor, begin);
    default: return std::nullopt;
    }
}

Item parseItem(PatternCursor& cursor, bool inClass) {
    const std::uint32_t begin = cursor.position();
    if (!cursor.take("\\")) return Item::character(takeCharacter(cursor));
    if (cursor.atEnd()) cursor.fail(begin, "the pattern ends in the middle of an escape");
    const char32_t code = takeCharacter(cursor);
    if (code < 0x80) {
        const auto letter = static_cast<char>(code);
        if (!std::isalnum(letter)) return Item::character(code);
        if (letter == 'x') return byteEscape(cursor, begin);
        if (letter == 'u') return codePointEscape(cursor, begin);
        // Outside a class, \b would be taken for a word boundary.
        const std::size_t control = controlLetters.find(letter);
        if (control != std::string_view::npos && (inClass || letter != 'b'))
            return Item::character(controlCharacters[control]);
        if (const auto set = namedSet(cursor, begin, std::tolower(letter)))
            return {std::isupper(letter) ? set->complement() : *set};
    }
    cursor.fail(begin, fmt::format("unknown escape '{}'", cursor.since(begin)));
}

Item parseRange(PatternCursor& cursor) {
    const std::uint32_t begin = cursor.position();
    if (cursor.take("[:"))
        cursor.fail(begin, "POSIX classes are not supported; write the ranges, or \\[ for a bracket");
    Item first = parseItem(cursor, true);
    if (cursor.rest() == "-" || cursor.rest().starts_with("-]") || !cursor.take("-")) return first;
    const Item last = parseItem(cursor, true);
    const std::string_view text = cursor.since(begin);
    if (!first.single || !last.single)
        cursor.fail(begin, fmt::format("the range '{}' needs one character at each end; write \\- for a hyphen", text));
    if (*first.single > *last.single) cursor.fail(begin, fmt::format("the range '{}' runs backwards", text));
    if (first.rawBytes.none() && last.rawBytes.none()) return {{{*first.single, *last.single}}};
    // Any character at either end is kept, so that a mix with raw bytes is noticed.
    first.characters.addAll(last.characters);
    return {first.characters, byteRange(*first.single, std::min<char32_t>(*last.single, 0xFF))};
}

Regex parseClass(PatternCursor& cursor, std::uint32_t begin) {
    const bool negated = cursor.take("^");
    if (cursor.take("]")) cursor.fail(begin, "this class is empty; write \\] for a bracket");
    Item all;
    while (!cursor.take("]")) {
        if (cursor.atEnd()) throw BadPattern{{begin, begin + 1}, "this '[' is never closed"};
        const Item item = parseRange(cursor);
        all.characters.addAll(item.characters);
        all.rawBytes |= item.rawBytes;
    }
    if (all.rawBytes.any()) {
        if (!all.characters.isAscii())
            cursor.fail(begin, "a class cannot hold both raw bytes (\\x80 to \\xff) and characters beyond ASCII");
        const ByteSet bytes = all.rawBytes | all.characters.asciiBytes();
        if (!negated || !bytes.all()) return Regex::oneOf(negated ? ~bytes : bytes);
    } else if (const CharacterSet members = negated ? all.characters.complement() : all.characters; !members.empty()) {
        return members.encode();
    }
    cursor.fail(begin, "this class excludes every character");
}

} // namespace

Regex parseCharacter(PatternCursor& cursor) {
    const std::uint32_t begin = cursor.position();
    if (cursor.take("[")) return parseClass(cursor, begin);
    if (cursor.take(".")) return CharacterSet{{'\n', '\n'}}.complement().encode();
    const Item item = parseItem(cursor, false);
    return item.rawBytes.any() ? Regex::oneOf(item.rawBytes) : item.characters.encode();
}

} // namespace ag::lexer
