#include "ag/parse/lexeme.hpp"

#include <agrt/text/utf8.hpp>

#include <algorithm>
#include <cctype>

namespace ag::parse {
namespace {

using Kind = Lexeme::Kind;
constexpr auto npos = std::string_view::npos;

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isHexDigit(char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0; }
bool isBacktick(char c) { return c == '`'; }

std::size_t endOfRun(std::string_view text, std::size_t at, bool (*belongs)(char)) {
    while (at < text.size() && belongs(text[at])) ++at;
    return at;
}

/// The first of `stops` that no backslash escapes, or the end of the text.
std::size_t findUnescaped(std::string_view text, std::size_t at, std::string_view stops) {
    while (at < text.size() && stops.find(text[at]) == npos)
        at += text[at] == '\\' && !text.substr(at + 1).starts_with('\n') ? 2 : 1;
    return std::min(at, text.size());
}

/// Stops at a comment that never closes.
std::size_t skipBlanks(std::string_view text, std::size_t at) {
    while (true) {
        at = std::min(text.find_first_not_of(" \t\n\r\f\v", at), text.size());
        const auto rest = text.substr(at);
        if (rest.starts_with("//")) {
            at += std::min(rest.find('\n'), rest.size());
        } else if (const auto close = rest.starts_with("/*") ? rest.find("*/", 2) : npos; close != npos) {
            at += close + 2;
        } else {
            return at;
        }
    }
}

/// The end of the first later run of backticks that is as long as the one at `begin`, unless that is an empty program.
std::size_t endOfProgram(std::string_view text, std::size_t begin) {
    if (text.substr(begin).starts_with("``;") || text.substr(begin).starts_with("`` ")) return begin + 2;
    const auto fence = endOfRun(text, begin, isBacktick) - begin;
    for (auto run = text.find('`', begin + fence); run != npos;) {
        const auto end = endOfRun(text, run, isBacktick);
        if (end - run == fence) return end;
        run = text.find('`', end);
    }
    return npos;
}

std::optional<std::uint32_t> pastCloser(std::string_view text, std::size_t at, char closer) {
    if (!text.substr(at).starts_with(closer)) return std::nullopt;
    return static_cast<std::uint32_t>(at + 1);
}

} // namespace

bool isWordCharacter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c); }

bool Lexeme::is(std::string_view spellings) const {
    for (std::size_t begin = 0; begin < spellings.size();) {
        const auto end = std::min(spellings.find(' ', begin), spellings.size());
        if (spellings.substr(begin, end - begin) == text) return true;
        begin = end + 1;
    }
    return false;
}

Lexeme scan(std::string_view text, std::uint32_t offset) {
    const auto begin = skipBlanks(text, offset);
    const auto upTo = [&](Kind kind, std::size_t end) {
        return Lexeme{kind,
                      {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)},
                      text.substr(begin, end - begin)};
    };
    if (begin == text.size()) return upTo(Kind::end, begin);
    if (text.substr(begin).starts_with("0x") && endOfRun(text, begin + 2, isHexDigit) > begin + 2)
        return upTo(Kind::number, endOfRun(text, begin + 2, isHexDigit));
    if (isDigit(text[begin])) return upTo(Kind::number, endOfRun(text, begin, isDigit));
    if (isWordCharacter(text[begin])) return upTo(Kind::word, endOfRun(text, begin, isWordCharacter));
    if (text[begin] == '\'') {
        const auto stop = findUnescaped(text, begin + 1, "'\n");
        return pastCloser(text, stop, '\'') ? upTo(Kind::literal, stop + 1) : upTo(Kind::openLiteral, stop);
    }
    if (isBacktick(text[begin])) {
        const auto end = endOfProgram(text, begin);
        return end == npos ? upTo(Kind::openProgram, text.size()) : upTo(Kind::program, end);
    }
    const auto pair = upTo(Kind::punctuation, std::min(begin + 2, text.size()));
    if (pair.is("/*")) return upTo(Kind::openComment, text.size());
    if (pair.is("|= || && == != <= >= => ?? << >> +=")) return pair;
    return upTo(Kind::punctuation, endOfRun(text, begin + 1, agrt::continuesCharacter));
}

std::optional<std::uint32_t> endOfPlainString(std::string_view text, std::uint32_t quote) {
    return pastCloser(text, findUnescaped(text, quote + 1, "\""), '"');
}

std::optional<std::uint32_t> endOfPattern(std::string_view text, std::uint32_t slash) {
    auto at = findUnescaped(text, slash + 1, "/[\n");
    while (pastCloser(text, at, '[')) {
        const auto close = findUnescaped(text, at, "]\n");
        // The parser of patterns has the better message for a class that never closes.
        at = pastCloser(text, close, ']') ? findUnescaped(text, close, "/[\n") : findUnescaped(text, at, "/\n");
    }
    return pastCloser(text, at, '/');
}

bool startsNonterminal(std::string_view text, const Lexeme& first) {
    if (!first.isWord()) return false;
    auto next = scan(text, first.span.end);
    if (next.is("\"")) next = scan(text, endOfPlainString(text, next.span.begin).value_or(text.size()));
    return next.is(": |=");
}

std::uint32_t startOfLine(std::string_view text, std::uint32_t offset) {
    return static_cast<std::uint32_t>(text.substr(0, offset).rfind('\n') + 1);
}

bool startsLine(std::string_view text, std::uint32_t offset, std::string_view margin) {
    const auto before = text.substr(0, offset).find_last_not_of(margin);
    return before == npos || text[before] == '\n';
}

} // namespace ag::parse
