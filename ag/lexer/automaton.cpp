#include "ag/lexer/automaton.hpp"

namespace ag::lexer {

LexiconView::LexiconView(const Automaton& automaton)
    : words_(automaton.words.begin(), automaton.words.end()),
      groups_(automaton.groups.begin(), automaton.groups.end()) {
    for (const auto& [opener, closer] : automaton.comments) comments_.push_back({opener, closer});
    lexicon_ = {.byteClasses = automaton.byteClasses,
                .transitions = automaton.transitions,
                .matches = automaton.matches,
                .firstInComment = automaton.firstInComment,
                .firstEntry = automaton.firstEntry,
                .comments = comments_,
                .skipEntries = automaton.skipEntries,
                .rules = automaton.rules,
                .choices = automaton.choices,
                .steps = automaton.steps,
                .words = words_,
                .groups = groups_,
                .traits = automaton.traits,
                .namings = automaton.namings,
                .caseChanges = automaton.caseChanges,
                .lines = automaton.lines,
                .withinLine = automaton.withinLine};
}

} // namespace ag::lexer
