#include "ag/grammar/plan.hpp"

#include "ag/codes.hpp"
#include "ag/grammar/ambiguity.hpp"
#include "ag/grammar/automaton.hpp"
#include "ag/grammar/brackets.hpp"
#include "ag/grammar/expected.hpp"
#include "ag/grammar/foresight.hpp"
#include "ag/grammar/left_recursion.hpp"
#include "ag/grammar/sampling.hpp"
#include "ag/grammar/usefulness.hpp"

#include <fmt/format.h>

namespace ag::grammar {
namespace {

int countSymbols(const std::vector<Symbol>& symbols) {
    int count = 0;
    for (const Symbol& symbol : symbols) count += 1 + countSymbols(symbol.parts);
    return count;
}

bool refuseIfTooLarge(const Spec& spec, agrt::Diagnostics& diagnostics) {
    int size = 0;
    for (const Production& production : spec.productions) {
        size += 1 + countSymbols(production.items);
        if (size <= maxGrammarSize) continue;
        diagnostics.push_back(
            {production.where, SpecCode("limit"),
             fmt::format("the grammar has more than {} alternatives and symbols (maxGrammarSize)", maxGrammarSize)});
        return true;
    }
    return false;
}

/// One piece of the spec can be in several routines, and go wrong on several sentences.
void reportOnce(agrt::Diagnostics& diagnostics, agrt::Diagnostic diagnostic) {
    const auto isSame = [&](const agrt::Diagnostic& each) {
        return each.where == diagnostic.where && each.severity == agrt::Severity::error;
    };
    if (std::ranges::none_of(diagnostics, isSame)) diagnostics.push_back(std::move(diagnostic));
}

void checkLoopsAdvance(const Spec& spec, const Draft& draft, agrt::Diagnostics& diagnostics) {
    const Network network = buildNetwork(draft.plan, ShortestSentences(draft.plan.routines), spec.tokens.size());
    for (const DecisionSource& source : draft.sources) {
        if (source.kind != DecisionSource::Kind::tails && source.kind != DecisionSource::Kind::repetition) continue;
        for (std::size_t branch = 0; branch + 1 < source.branches.size(); ++branch) {
            if (!network.forks[source.original].branches[branch].shortest.empty()) continue;
            reportOnce(diagnostics,
                       {source.branches[branch], SpecCode("grammar"),
                        source.kind == DecisionSource::Kind::tails
                            ? "this alternative can match its left operand and nothing more, so it could apply for ever"
                            : "this can match nothing, so it could be repeated for ever"});
        }
    }
}

/// Settles the decisions of a draft, and reports those that cannot be settled.
class Decider {
public:
    Decider(const Spec& spec, Foresight& foresight, agrt::Diagnostics& diagnostics)
        : spec_(spec), foresight_(foresight), plan_(foresight.draft.plan), sources_(foresight.draft.sources),
          network_(foresight.network), diagnostics_(diagnostics), shortest_(plan_.routines) {}

    void decideAll() {
        std::vector<Contest> contests;
        int budget = maxVisitsForLookahead;
        for (int index = 0; index < std::ssize(sources_); ++index) {
            contests.push_back(buildAutomaton(network_, network_.forks[index], plan_.decisions[index],
                                              foresight_.isDelicate[index], budget));
            contests[sources_[index].original].winners |= contests.back().winners;
            describeExpected(spec_, network_, index, plan_);
        }
        budget = maxVisitsForAmbiguity;
        for (int index = 0; index < std::ssize(sources_); ++index)
            for (const auto& rivals : contests[index].rivals)
                if (const auto tie = findTie(spec_, plan_, network_, shortest_, index, rivals, budget))
                    reportTie(sources_[index], *tie);
        if (agrt::hasErrors(diagnostics_)) return; // A tie loses sentences too, and says better why.
        reportLostSentences();
        if (agrt::hasErrors(diagnostics_)) return;
        for (int index = 0; index < std::ssize(sources_) && sources_[index].original == index; ++index)
            for (int loser : members(~contests[index].winners)) reportLoser(sources_[index], loser);
    }

private:
    void reportLostSentences() {
        const RaceResults& races = foresight_.races;
        std::vector<LostSentence> lost;
        for (const Hazard& hazard : races.hazards)
            if (auto found = findLostSentence(spec_, plan_, network_, shortest_, hazard)) lost.push_back(*found);
        const int maxTokens = races.hazards.empty() ? maxSampledTokens : maxSampledTokensInDoubt;
        // Races do not look for ties, and a copy that gives tokens back can make one.
        const bool hasCopies = plan_.routines.back().original + 1 != std::ssize(plan_.routines);
        if (lost.empty() && (hasCopies || !races.areComplete))
            if (auto found = sampleSentences(spec_, plan_, network_, maxTokens)) lost.push_back(*found);
        std::ranges::stable_sort(lost, {}, [](const LostSentence& each) { return each.tokens.size(); });
        for (const auto& [tokens, decision, branch] : lost)
            report({sources_[decision].branches[branch], SpecCode("grammar"),
                    fmt::format("`{}` would not parse, since no bounded look-ahead tells when this must give tokens "
                                "back; if it never should, end the alternative with `greedy`",
                                show(spec_, tokens))});
    }

    void reportLoser(const DecisionSource& source, int branch) {
        const bool isExit =
            source.kind != DecisionSource::Kind::alternatives && branch + 1 == std::ssize(source.branches);
        if (isExit && source.kind == DecisionSource::Kind::option) return;
        report(
            {source.branches[branch], SpecCode("grammar"),
             isExit
                 ? "this repetition is greedy and always takes what should follow it"
                 : "this can never be chosen: wherever it matches, something longer or not marked `avoid` does too"});
    }

    void reportTie(const DecisionSource& source, const Tie& tie) {
        const Location first = source.branches[std::min(tie.first, tie.second)];
        const int second = std::max(tie.first, tie.second);
        if (source.kind == DecisionSource::Kind::option && second + 1 == std::ssize(source.branches)) {
            report({first, SpecCode("ambiguity"),
                    "this can match nothing, which cannot be told from its absence; drop the `?`"});
            return;
        }
        const std::string input = tie.sentence.empty() ? "the empty input" : "`" + show(spec_, tie.sentence) + "`";
        report({source.branches[second],
                SpecCode("ambiguity"),
                fmt::format("two alternatives match {}; remove the overlap, or mark one with `avoid`", input),
                {{first, "this is the other"}}});
    }

    void report(agrt::Diagnostic diagnostic) { reportOnce(diagnostics_, std::move(diagnostic)); }

    const Spec& spec_;
    const Foresight& foresight_;
    Plan& plan_;
    const std::vector<DecisionSource>& sources_;
    const Network& network_;
    agrt::Diagnostics& diagnostics_;
    ShortestSentences shortest_;
};

} // namespace

int levelOfToken(const Spec& spec, int token) {
    const int whole = spec.tokens[token].pieceOf;
    return spec.tokens[whole != absent ? whole : token].precedence;
}

agrt::Precedence precedenceAt(const Spec& spec, int level) {
    if (level == 0) return agrt::unranked;
    const Associativity associativity = spec.levels[level - 1];
    return {std::uint16_t(level), std::uint16_t(associativity == Associativity::right ? level + 1 : level),
            associativity != Associativity::nonassoc};
}

Plan planParser(const Spec& spec, const std::vector<int>& sharable, agrt::Diagnostics& diagnostics) {
    if (spec.nonterminals.empty() || refuseIfTooLarge(spec, diagnostics)) return {};
    agrt::Diagnostics defects; // Look-ahead would not end on a grammar with one of these.
    const ShortestSentences shortest(spec);
    checkUsefulness(spec, shortest, defects);
    const std::vector<int> heads = findHeads(spec, shortest, defects);
    const OperandLevels levels = findOperandLevels(spec, heads, shortest, diagnostics);
    Draft draft = buildRoutines(spec, outlineRoutines(spec, heads), levels, sharable);

    for (Routine& routine : draft.plan.routines) routine.head = heads[routine.nonterminal];

    checkLoopsAdvance(spec, draft, defects);
    if (!agrt::hasErrors(defects)) {
        Foresight foresight = addForesight(spec, draft);
        Decider(spec, foresight, defects).decideAll();
        if (!agrt::hasErrors(defects)) planBracketCounting(foresight.network, sharable, foresight.draft.plan);
        draft = std::move(foresight.draft);
    }
    diagnostics.insert(diagnostics.end(), defects.begin(), defects.end());
    return std::move(draft.plan);
}

} // namespace ag::grammar
