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
    case agrt::Match::special: return fmt::format("{{{}, Match::special}}", match.kind);
    case agrt::Match::none: break;
    }
    return "{}";
}

std::string initializer(const std::string& word) { return stringViewLiteral(word); }

template <class Enum>
std::string enumerator(std::string_view type, Enum value) {
    return fmt::format("{}{{{}}}", type, static_cast<int>(value));
}

template <class... Fields>
std::string braced(const Fields&... fields) {
    return fmt::format("{{{}}}", fmt::join(std::vector{fmt::to_string(fields)...}, ", "));
}

std::string initializer(agrt::LookAhead ahead) { return braced(ahead.pattern, ahead.isNegative); }

std::string initializer(const agrt::LexRule& rule) {
    return braced(initializer(rule.match), enumerator("Anchor", rule.anchor), initializer(rule.ahead),
                  enumerator("ModeChange", rule.change), rule.mode, rule.pattern, rule.isLineMarker,
                  enumerator("LexRule::Sequel", rule.sequel), rule.firstWord, rule.wordCount,
                  enumerator("Anchor", rule.closerAnchor), initializer(rule.afterCloser));
}

std::string initializer(const agrt::PatternStep& step) {
    return braced(enumerator("PatternStep::Form", step.form), step.next, step.other, +step.low, +step.high);
}

std::string initializer(const agrt::TokenTraits& traits) {
    return braced(traits.standsFor, traits.naming, +traits.piece, +traits.nesting, +traits.resuming, traits.endsLine,
                  traits.continuesLine, traits.partner);
}

std::string initializer(const agrt::Naming& naming) {
    return braced(enumerator("Naming::Case", naming.letters), naming.pattern, naming.group, naming.word);
}

std::string initializer(const agrt::CaseChange& change) { return braced(+change.letter, +change.lower, +change.upper); }

/// Writes the array unless it is empty, and gives what the Lexicon is to hold.
template <class Item>
std::string writeArray(Code& out, std::string_view type, std::string name, const std::vector<Item>& items) {
    if (items.empty()) return "{}";
    std::vector<std::string> initializers;
    for (const Item& item : items) initializers.push_back(initializer(item));
    out.table(fmt::format("constexpr {} {}[]", type, name), initializers);
    return name;
}

} // namespace

std::string lexiconTables(const lexer::Automaton& automaton) {
    const agrt::LineTokens& lines = automaton.lines;
    Code out;
    std::vector<std::string> fields{
        writeArray(out, "std::uint8_t", "lexiconByteClasses", automaton.byteClasses),
        writeArray(out, "LexState", "lexiconTransitions", automaton.transitions),
        writeArray(out, "Match", "lexiconMatches", automaton.matches),
        initializer(automaton.firstInComment),
        initializer(automaton.firstEntry),
        writeArray(out, "NestedComment", "lexiconComments", automaton.comments),
        initializer(automaton.skipEntries),
        writeArray(out, "LexRule", "lexiconRules", automaton.rules),
        writeArray(out, "std::uint16_t", "lexiconChoices", automaton.choices),
        writeArray(out, "PatternStep", "lexiconSteps", automaton.steps),
        writeArray(out, "std::string_view", "lexiconWords", automaton.words),
        writeArray(out, "std::string_view", "lexiconGroups", automaton.groups),
        writeArray(out, "TokenTraits", "lexiconTraits", automaton.traits),
        writeArray(out, "Naming", "lexiconNamings", automaton.namings),
        writeArray(out, "CaseChange", "lexiconCaseChanges", automaton.caseChanges),
        lines.exist() ? braced(lines.end, lines.indent, lines.dedent, lines.joiner) : "{}",
        writeArray(out, "std::uint16_t", "lexiconWithinLine", automaton.withinLine),
    };
    while (fields.back() == "{}") fields.pop_back();
    out.table("constexpr Lexicon lexicon", fields);
    return out.text();
}

} // namespace ag::emit
