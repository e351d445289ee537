#include "ag/emit/lexicon.hpp"

#include <fmt/format.h>

#include <cctype>

namespace ag::emit {
namespace {

constexpr std::size_t lineWidth = 120;

/// Octal escapes, because unlike hexadecimal ones they cannot run into the next character.
std::string stringView(std::string_view text) {
    std::string literal;
    for (const unsigned char byte : text) {
        const bool isPlain = byte < 0x80 && std::isprint(byte) && byte != '"' && byte != '\\' && byte != '?';
        literal += isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
    }
    return fmt::format("{{\"{}\", {}}}", literal, text.size());
}

std::string initializer(unsigned number) { return std::to_string(number); }

std::string initializer(const lexer::Delimiters& comment) {
    return fmt::format("{{{}, {}}}", stringView(comment.opener), stringView(comment.closer));
}

std::string initializer(const agrt::Match& match) {
    switch (match.form) {
    case agrt::Match::token:
        return fmt::format("{{{}, agrt::Match::token{}}}", match.kind, match.isName ? ", true" : "");
    case agrt::Match::skip: return "{0, agrt::Match::skip}";
    case agrt::Match::opener: return fmt::format("{{{}, agrt::Match::opener}}", match.kind);
    case agrt::Match::none: break;
    }
    return "{}";
}

/// A new line begins after every `rowSize` items, and where one is full.
template <class Item>
std::string array(std::string_view declaration, const std::vector<Item>& items, std::size_t rowSize) {
    std::string text = fmt::format("constexpr {}[] = {{", declaration);
    std::size_t lineBegin = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string item = " " + initializer(items[i]) + ",";
        if (i % rowSize == 0 || text.size() - lineBegin + item.size() > lineWidth) {
            lineBegin = text.size() + 1;
            text += "\n   ";
        }
        text += item;
    }
    return text + "\n};\n";
}

} // namespace

std::string lexiconTables(const lexer::Automaton& automaton) {
    const std::size_t states = automaton.matches.size();
    const bool hasComments = !automaton.comments.empty();
    return array("std::uint8_t lexiconByteClasses", automaton.byteClasses, 16) +
           array("agrt::LexState lexiconTransitions", automaton.transitions, states) +
           array("agrt::Match lexiconMatches", automaton.matches, states) +
           (hasComments ? array("agrt::NestedComment lexiconComments", automaton.comments, 1) : "") +
           fmt::format("constexpr agrt::Lexicon lexicon{{lexiconByteClasses, lexiconTransitions, lexiconMatches, "
                       "{}, {}, {}, {}}};\n",
                       automaton.firstInComment, automaton.firstEntry, hasComments ? "lexiconComments" : "{}",
                       automaton.skipEntries);
}

} // namespace ag::emit
