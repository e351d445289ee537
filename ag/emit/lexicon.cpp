#include "ag/emit/lexicon.hpp"

#include "ag/emit/code.hpp"

namespace ag::emit {
namespace {

std::string initializer(unsigned number) { return std::to_string(number); }

std::string initializer(const lexer::Delimiters& comment) {
    return fmt::format("{{{}, {}}}", stringViewLiteral(comment.opener), stringViewLiteral(comment.closer));
}

std::string initializer(const agrt::Match& match) {
    switch (match.form) {
    case agrt::Match::token: return fmt::format("{{{}, Match::token{}}}", match.kind, match.isName ? ", true" : "");
    case agrt::Match::skip: return "{0, Match::skip}";
    case agrt::Match::opener: return fmt::format("{{{}, Match::opener}}", match.kind);
    case agrt::Match::none: break;
    }
    return "{}";
}

template <class Item>
void writeArray(Code& out, std::string_view declaration, const std::vector<Item>& items) {
    std::vector<std::string> initializers;
    for (const Item& item : items) initializers.push_back(initializer(item));
    out.table(fmt::format("constexpr {}[]", declaration), initializers);
}

} // namespace

std::string lexiconTables(const lexer::Automaton& automaton) {
    const bool hasComments = !automaton.comments.empty();
    Code out;
    writeArray(out, "std::uint8_t lexiconByteClasses", automaton.byteClasses);
    writeArray(out, "LexState lexiconTransitions", automaton.transitions);
    writeArray(out, "Match lexiconMatches", automaton.matches);
    if (hasComments) writeArray(out, "NestedComment lexiconComments", automaton.comments);
    out.line("constexpr Lexicon lexicon{{lexiconByteClasses, lexiconTransitions, lexiconMatches, {}, {}, {}, {}}};",
             automaton.firstInComment, automaton.firstEntry, hasComments ? "lexiconComments" : "{}",
             automaton.skipEntries);
    return out.text();
}

} // namespace ag::emit
