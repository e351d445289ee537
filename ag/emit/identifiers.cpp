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

/// Letters and digits, with single underscores between them.
std::string wordsOf(std::string_view text) {
    constexpr std::size_t longest = 48;
    std::string words;
    const auto separate = [&] {
        if (!words.empty() && words.back() != '_') words += '_';
    };
    for (const char each : text) {
        if (words.size() >= longest) break;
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

/// The label, or else the first literal, or else the first symbol.
std::string traitOf(const Spec& spec, const Production& production) {
    if (!production.label.empty()) return production.label;
    for (const Symbol& item : production.items)
        if (!item.tokens.empty() && spec.tokens[item.tokens.front()].form == Token::Form::literal)
            return spec.tokens[item.tokens.front()].name;
    return production.occurrences.empty() ? "" : production.occurrences.front().name;
}

} // namespace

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

Identifiers::Identifiers(const Spec& spec) {
    for (const Token& token : spec.tokens) tokens.push_back(namer.prefixed("tok_", token.name));
    for (const TypeConstructor& type : spec.types) {
        constructors.push_back(namer.prefixed("make_", type.name + " type"));
        constants.push_back(type.parts.empty() && !type.nominal ? namer.prefixed("the_", type.name) : "");
    }
    for (const Namespace& space : spec.namespaces) namespaces.push_back(namer.prefixed("names_", space.name));
    for (const EntryAttribute& each : spec.entryAttributes)
        entryAttributes.push_back(namer.prefixed("entry_", each.name));
    for (const Function& function : spec.functions) functions.push_back(namer.prefixed("fn_", function.name));
    Namer members;
    for (const Attribute& attribute : spec.attributes) attributes.push_back(members.plain(attribute.name));
    Namer stems;
    for (const Production& production : spec.productions) {
        const Nonterminal& left = spec.nonterminals[production.nonterminal];
        productions.push_back(
            stems.prefixed("", left.name + (left.productions.size() > 1 ? " " + traitOf(spec, production) : "")));
    }
}

} // namespace ag::emit
