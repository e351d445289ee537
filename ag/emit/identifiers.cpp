#include "ag/emit/identifiers.hpp"

#include <algorithm>
#include <array>

namespace ag::emit {

namespace {

bool isLower(char each) { return each >= 'a' && each <= 'z'; }
bool isUpper(char each) { return each >= 'A' && each <= 'Z'; }

std::string_view punctuationName(char mark) {
    constexpr std::string_view marks = "!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~";
    constexpr std::array<std::string_view, marks.size()> names{
        "bang",     "quote", "hash",     "dollar",  "percent",  "amp",    "tick",     "lparen",
        "rparen",   "star",  "plus",     "comma",   "minus",    "dot",    "slash",    "colon",
        "semi",     "less",  "equal",    "greater", "question", "at",     "lbracket", "backslash",
        "rbracket", "caret", "backtick", "lbrace",  "bar",      "rbrace", "tilde"};
    const std::size_t index = marks.find(mark);
    return index != std::string_view::npos ? names.at(index) : "";
}

} // namespace

std::string wordsOf(std::string_view text) {
    constexpr std::size_t maxLength = 48;
    std::string words;
    const auto separate = [&] {
        if (!words.empty() && words.back() != '_') words += '_';
    };
    for (const char each : text) {
        if (words.size() >= maxLength) break;
        if (isLower(each) || isUpper(each) || (each >= '0' && each <= '9')) {
            words += each;
        } else {
            separate();
            words += punctuationName(each);
            separate();
        }
    }
    if (words.ends_with('_')) words.pop_back();
    return words.empty() ? "x" : words;
}

std::string Namer::unique(std::string_view prefix, std::string_view name, std::string_view suffix) {
    const std::string stem = std::string(prefix) + wordsOf(name);
    for (int& count = repeats_[stem];;) {
        std::string candidate = stem + (++count > 1 ? "_" + std::to_string(count) : "") + std::string(suffix);
        if (taken_.insert(candidate).second) return candidate;
    }
}

std::string Namer::plain(std::string_view name) {
    const std::string words = wordsOf(name);
    // Include guards and Boost's macros may end in an underscore, but they are long and start in capitals.
    const bool mayBeMacro = words.size() > 3 && isUpper(words[0]) && !isLower(words[1]);
    return unique(mayBeMacro || !(isLower(words[0]) || isUpper(words[0])) ? "v" : "", name, "_");
}

std::string Namer::phrase(std::string_view name) {
    const std::size_t gap = name.find(' ');
    return unique(std::string(name.substr(0, gap)) + "_", name.substr(gap + 1), "");
}

} // namespace ag::emit
