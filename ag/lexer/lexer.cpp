#include "ag/lexer/lexer.hpp"

#include "ag/codes.hpp"
#include "ag/lexer/rules.hpp"
#include "ag/lexer/special_matches.hpp"
#include "ag/lexer/stream.hpp"
#include "ag/lexer/traits.hpp"

#include <algorithm>
#include <set>

namespace ag::lexer {
namespace {

using agrt::Match;

/// Notes beyond these would bury the message, as when a pattern only lists keywords.
constexpr std::size_t maxRivalNotes = 3;

void reportHidden(const std::vector<Rule>& rules, const Rule& hidden, const std::set<int>& rivals,
                  agrt::Diagnostics& diagnostics) {
    agrt::Diagnostic diagnostic{hidden.where, SpecCode("hidden-token"),
                                hidden.title + " can never win, because all that it matches goes to something else"};
    for (const int rival : rivals)
        if (diagnostic.notes.size() < maxRivalNotes)
            diagnostic.notes.push_back({rules[rival].where, rules[rival].title + " comes first at equal length"});
    diagnostics.push_back(std::move(diagnostic));
}

void checkEachCanWin(const std::vector<Rule>& rules, const Dfa& dfa, agrt::Diagnostics& diagnostics) {
    // By the first rule of each declaration, which has one for each of its special alternatives.
    std::vector<std::set<int>> rivals(rules.size());
    std::vector<bool> wins(rules.size());
    for (const std::vector<int>& accepted : dfa.accepted) {
        const std::span<const int> winners = contenders(rules, accepted);
        for (std::size_t rank = 0; rank < accepted.size(); ++rank) {
            const Rule& rule = rules[accepted[rank]];
            // A skip that loses to another skip has its way all the same.
            const Rule& last = rules[winners.back()];
            if (rank < winners.size() || (last.match == rule.match && !rule.isSpecial())) wins[rule.first] = true;
            rivals[rule.first].insert(winners.back());
        }
    }
    for (int index = 0; index < std::ssize(rules); ++index)
        if (rules[index].first == index && !wins[index] && rules[index].sequel != Sequel::restOfWord)
            reportHidden(rules, rules[index], rivals[index], diagnostics);
}

Dfa minimizeByMatch(SpecialMatches& special, const Dfa& dfa) {
    std::vector<int> labels;
    for (const Match& match : special.matchesOf(dfa)) labels.push_back(match.kind << 8 | match.form);
    return minimize(dfa, labels);
}

Automaton compile(const Spec& spec, const Rules& collected, agrt::Diagnostics& diagnostics) {
    const std::vector<Rule>& rules = collected.rules;
    try {
        Nfa nfa = buildNfa(collected.regexes);
        nfa.modes = collected.modes;
        for (const Rule& rule : rules) nfa.commits.push_back(rule.closer && rule.anchor == agrt::Anchor::anywhere);
        const Dfa subsets = determinize(nfa);
        checkEachCanWin(rules, subsets, diagnostics);

        Automaton automaton;
        automaton.comments = collected.comments;
        SpecialMatches special(collected, automaton);
        const Dfa minimal = minimizeByMatch(special, subsets);
        special.setModes(joinMatches(minimal, special.matchesOf(minimal), automaton));
        addTraits(spec, collected, automaton);
        return automaton;
    } catch (const TooLarge& excess) {
        const Rule& rule = rules[excess.rule];
        diagnostics.push_back({rule.where, SpecCode("limit"), rule.title + " " + excess.message});
        return {};
    }
}

} // namespace
} // namespace ag::lexer

ag::lexer::Automaton ag::buildLexer(const Spec& spec, agrt::Diagnostics& diagnostics) {
    return lexer::compile(spec, lexer::collectRules(spec, diagnostics), diagnostics);
}
