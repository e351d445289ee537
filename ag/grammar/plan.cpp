#include "ag/grammar/plan.hpp"

#include "ag/grammar/ambiguity.hpp"
#include "ag/grammar/automaton.hpp"
#include "ag/grammar/expected.hpp"
#include "ag/grammar/leaps.hpp"
#include "ag/grammar/left_recursion.hpp"
#include "ag/grammar/routines.hpp"
#include "ag/grammar/usefulness.hpp"

#include <fmt/format.h>

namespace ag::plan {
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
            {production.where, "limit",
             fmt::format("the grammar has more than {} alternatives and symbols (maxGrammarSize)", maxGrammarSize)});
        return true;
    }
    return false;
}

bool isLoop(const Site& site) { return site.kind == Site::Kind::tails || site.kind == Site::Kind::repetition; }

/// Settles the decisions of a draft, and reports those that cannot be settled.
class Decider {
public:
    Decider(const Spec& spec, Draft& draft, agrt::Diagnostics& diagnostics)
        : spec_(spec), plan_(draft.plan), sites_(draft.sites), diagnostics_(diagnostics), shortest_(plan_.routines),
          network_(buildNetwork(plan_, shortest_, spec.tokens.size())) {}

    void checkLoopsAdvance() {
        for (std::size_t index = 0; index < sites_.size(); ++index) {
            const Site& site = sites_[index];
            for (std::size_t branch = 0; isLoop(site) && branch + 1 < site.branches.size(); ++branch) {
                if (!network_.forks[index].branches[branch].shortest.empty()) continue;
                report({site.branches[branch], "grammar",
                        site.kind == Site::Kind::tails
                            ? "this alternative can match its left operand and nothing more, so it could apply for ever"
                            : "this can match nothing, so it could be repeated for ever"});
            }
        }
    }

    void decideAll() {
        std::vector<Contest> contests;
        int budget = lookaheadBudget;
        for (int index = 0; index < std::ssize(sites_); ++index) {
            contests.push_back(buildAutomaton(network_, network_.forks[index], plan_.decisions[index], budget));
            describeExpected(spec_, network_, index, plan_);
        }
        budget = ambiguityBudget;
        for (int index = 0; index < std::ssize(sites_); ++index) {
            for (int loser : members(~contests[index].winners)) reportLoser(sites_[index], loser);
            for (const auto& rivals : contests[index].rivals)
                if (const auto tie = findTie(spec_, plan_, network_, shortest_, index, rivals, budget))
                    reportTie(sites_[index], *tie);
        }
    }

    [[nodiscard]] const Network& network() const { return network_; }

private:
    void reportLoser(const Site& site, int branch) {
        const bool isExit = site.kind != Site::Kind::alternatives && branch + 1 == std::ssize(site.branches);
        if (isExit && site.kind == Site::Kind::option) return;
        report(
            {site.branches[branch], "grammar",
             isExit
                 ? "this repetition is greedy and always takes what should follow it"
                 : "this can never be chosen: wherever it matches, something longer or not marked `avoid` does too"});
    }

    void reportTie(const Site& site, const Tie& tie) {
        const Location first = site.branches[std::min(tie.first, tie.second)];
        const int second = std::max(tie.first, tie.second);
        if (site.kind == Site::Kind::option && second + 1 == std::ssize(site.branches)) {
            report({first, "ambiguity", "this can match nothing, which cannot be told from its absence; drop the `?`"});
            return;
        }
        const std::string input = tie.sentence.empty() ? "the empty input" : "`" + show(spec_, tie.sentence) + "`";
        report({site.branches[second],
                "ambiguity",
                fmt::format("two alternatives match {}; remove the overlap, or mark one with `avoid`", input),
                {{first, "this is the other"}}});
    }

    /// One piece of the spec can be in several routines, and tie on several sentences.
    void report(agrt::Diagnostic diagnostic) {
        if (std::ranges::count(reported_, diagnostic.where) > 0) return;
        reported_.push_back(diagnostic.where);
        diagnostics_.push_back(std::move(diagnostic));
    }

    const Spec& spec_;
    Plan& plan_;
    const std::vector<Site>& sites_;
    agrt::Diagnostics& diagnostics_;
    ShortestSentences shortest_;
    Network network_;
    std::vector<Location> reported_;
};

} // namespace

Plan planParser(const Spec& spec, const std::vector<int>& sharable, agrt::Diagnostics& diagnostics) {
    if (spec.nonterminals.empty() || refuseIfTooLarge(spec, diagnostics)) return {};
    agrt::Diagnostics defects; // Look-ahead would not end on a grammar with one of these.
    const ShortestSentences shortest(spec);
    checkUsefulness(spec, shortest, defects);
    const std::vector<int> heads = findHeads(spec, shortest, defects);
    const OperandLevels levels = findOperandLevels(spec, heads, shortest, diagnostics);
    Draft draft = buildRoutines(spec, outlineRoutines(spec, heads), levels, sharable);

    Decider decider(spec, draft, defects);
    decider.checkLoopsAdvance();
    if (!agrt::hasErrors(defects)) decider.decideAll();
    if (!agrt::hasErrors(defects)) findLeaps(decider.network(), sharable, draft.plan);
    diagnostics.insert(diagnostics.end(), defects.begin(), defects.end());
    return std::move(draft.plan);
}

} // namespace ag::plan
