#include "ag/lexer/lexer.hpp"

#include "ag/lexer/rules.hpp"
#include "ag/lexer/stream.hpp"

#include <algorithm>
#include <set>

namespace ag::lexer {
namespace {

using agrt::Match;

/// Notes beyond these would bury the message, as when a pattern only lists keywords.
constexpr std::size_t maxRivalNotes = 3;

void reportHidden(const std::vector<Rule>& rules, const Rule& hidden, const std::set<int>& rivals,
                  agrt::Diagnostics& diagnostics) {
    agrt::Diagnostic diagnostic{hidden.where, "hidden-token",
                                hidden.title + " can never win, because all that it matches goes to something else"};
    for (const int rival : rivals)
        if (diagnostic.notes.size() < maxRivalNotes)
            diagnostic.notes.push_back({rules[rival].where, rules[rival].title + " comes first at equal length"});
    diagnostics.push_back(std::move(diagnostic));
}

void checkEachCanWin(const std::vector<Rule>& rules, const Dfa& dfa, agrt::Diagnostics& diagnostics) {
    std::vector<std::set<int>> winners(rules.size());
    for (const std::vector<int>& accepted : dfa.accepted)
        for (const int rule : accepted) winners[rule].insert(accepted.front());
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
        // A skip that loses to another skip has its way all the same.
        const auto isAsGood = [&](int winner) { return rules[winner].match == rules[rule].match; };
        if (std::ranges::none_of(winners[rule], isAsGood)) reportHidden(rules, rules[rule], winners[rule], diagnostics);
    }
}

std::vector<Match> matchesOf(const std::vector<Rule>& rules, const Dfa& dfa) {
    std::vector<Match> matches;
    for (const std::vector<int>& accepted : dfa.accepted)
        matches.push_back(accepted.empty() ? Match{} : rules[accepted.front()].match);
    return matches;
}

Dfa minimizeByMatch(const std::vector<Rule>& rules, const Dfa& dfa) {
    std::vector<int> labels;
    for (const Match& match : matchesOf(rules, dfa)) labels.push_back(match.kind << 8 | match.form);
    return minimize(dfa, labels);
}

Automaton compile(const Rules& collected, agrt::Diagnostics& diagnostics) {
    const auto& [rules, regexes, comments] = collected;
    try {
        const Dfa subsets = determinize(buildNfa(regexes));
        checkEachCanWin(rules, subsets, diagnostics);
        const Dfa minimal = minimizeByMatch(rules, subsets);
        return joinMatches(minimal, matchesOf(rules, minimal), comments);
    } catch (const TooLarge& excess) {
        const Rule& rule = rules[excess.rule];
        diagnostics.push_back({rule.where, "limit", rule.title + " " + excess.message});
        return {};
    }
}

} // namespace
} // namespace ag::lexer

ag::lexer::Automaton ag::buildLexer(const Spec& spec, agrt::Diagnostics& diagnostics) {
    return lexer::compile(lexer::collectRules(spec, diagnostics), diagnostics);
}
