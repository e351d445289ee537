#include "ag/lexer/special_matches.hpp"

#include "ag/lexer/limits.hpp"
#include "ag/lexer/pattern_steps.hpp"

#include <agrt/lex/skipped_text.hpp>
#include <fmt/format.h>

namespace ag::lexer {

std::span<const int> contenders(const std::vector<Rule>& rules, std::span<const int> accepted) {
    const auto sure = std::ranges::find_if(accepted, [&](int rule) { return !rules[rule].isGuarded(); });
    return sure == accepted.end() ? accepted : std::span(accepted.begin(), sure + 1);
}

std::vector<agrt::Match> SpecialMatches::matchesOf(const Dfa& dfa) {
    std::vector<agrt::Match> matches;
    for (const std::vector<int>& accepted : dfa.accepted) matches.push_back(matchOf(accepted));
    return matches;
}

agrt::Match SpecialMatches::matchOf(std::span<const int> accepted) {
    if (accepted.empty()) return {};
    if (const Rule& best = collected_.rules[accepted.front()]; !best.isSpecial()) return best.match;
    const std::span<const int> run = contenders(collected_.rules, accepted);
    std::vector<std::uint16_t>& choices = automaton_.choices;
    const agrt::Match match{static_cast<agrt::TokenKind>(choices.size()), agrt::Match::special};
    const auto [known, isNew] = choices_.try_emplace({run.begin(), run.end()}, match);
    if (!isNew) return known->second;
    if (choices.size() + run.size() >= maxSpecialChoices)
        throw TooLarge{run.front(),
                       fmt::format("makes the lexer choose among {} special matches or more (maxSpecialChoices)",
                                   maxSpecialChoices)};
    for (const int rule : run) choices.push_back(indexOf(rule));
    choices.push_back(agrt::noRule);
    return match;
}

std::uint16_t SpecialMatches::indexOf(int rule) {
    const auto [known, isNew] = indices_.try_emplace(rule, automaton_.rules.size());
    if (isNew) automaton_.rules.push_back(translate(rule));
    return known->second;
}

agrt::LexRule SpecialMatches::translate(int index) {
    const Rule& rule = collected_.rules[index];
    const Regex& regex = collected_.regexes[index];
    agrt::LexRule result{
        .match = rule.match, .anchor = rule.anchor, .change = rule.action.change, .sequel = rule.sequel};
    if (rule.ahead)
        (rule.closer ? result.afterCloser : result.ahead) =
            agrt::LookAhead{addSteps(rule.ahead->regex, {}, index, automaton_), rule.ahead->isNegative};
    std::vector<std::string> words = rule.words;
    if (rule.closer) {
        result.pattern = addSteps(regex, {{rule.closer->group, agrt::repeatedGroup}}, index, automaton_);
        result.closerAnchor = rule.closer->anchor;
        words = {rule.closer->before, rule.closer->after};
    } else if (rule.isReadableSkip()) {
        result.pattern = addSteps(regex, namedGroups(rule.groups, automaton_), index, automaton_);
        result.isLineMarker = std::ranges::count(rule.groups, agrt::lineGroup) != 0;
    }
    result.firstWord = static_cast<std::uint32_t>(automaton_.words.size());
    result.wordCount = static_cast<std::uint32_t>(words.size());
    automaton_.words.insert(automaton_.words.end(), words.begin(), words.end());
    return result;
}

void SpecialMatches::setModes(std::span<const agrt::LexState> starts) {
    for (const auto& [rule, index] : indices_)
        if (const int mode = collected_.rules[rule].action.mode; mode != absent)
            automaton_.rules[index].mode = starts[mode];
}

} // namespace ag::lexer
