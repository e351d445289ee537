#include "ag/lower/parts.hpp"

#include <algorithm>

namespace ag::lower {

namespace {

std::uint16_t encode(grammar::Verdict verdict) {
    const auto index = static_cast<std::uint16_t>(verdict.index);
    switch (verdict.kind) {
    case grammar::Verdict::Kind::branch: return index;
    case grammar::Verdict::Kind::deeper: return agrt::Decision::deeper | index;
    case grammar::Verdict::Kind::trial: return agrt::Decision::trial | index;
    case grammar::Verdict::Kind::fail: break;
    }
    return agrt::Decision::fail;
}

} // namespace

std::span<const agrt::TokenKind> lowerTokens(Tables& tables, const std::vector<int>& tokens) {
    return tables.keepRows(std::set<agrt::TokenKind>(tokens.begin(), tokens.end()), std::identity());
}

agrt::Decision::Candidate lowerCandidate(Tables& tables, const grammar::Decision& decision, int index) {
    const grammar::Decision::Branch& branch = decision.branches[index];
    return {static_cast<std::uint16_t>(index), branch.avoid, lowerTokens(tables, branch.follow),
            tables.keepAll(branch.further)};
}

const agrt::Decision* lowerDecision(Context& context, int decision) {
    const grammar::Decision& planned = context.plan.decisions[decision];
    Tables& tables = context.tables;
    std::vector<std::uint16_t> verdicts;
    for (const auto& state : planned.states) std::ranges::transform(state, std::back_inserter(verdicts), encode);
    const bool canFail = !planned.trials.empty() || std::ranges::count(verdicts, agrt::Decision::fail) != 0;

    const auto candidate = [&](int index) { return lowerCandidate(tables, planned, index); };
    agrt::Decision lowered{
        .verdicts = tables.keepAll(std::move(verdicts)),
        .tokenKinds = static_cast<std::uint16_t>(context.spec.tokens.size()),
        .takesOneToken = planned.states.size() == 1,
        .canFail = canFail,
        .expected = {tables.keepText(planned.expected).data(), static_cast<agrt::TokenKind>(planned.cheapestToken)},
        .trials =
            tables.keepRows(planned.trials, [&](const auto& trial) { return tables.keepRows(trial, candidate); })};
    if (std::ranges::any_of(planned.branches, &grammar::Decision::Branch::precedence))
        lowered.precedences = tables.keepRows(planned.branches, [&](const auto& branch) {
            return grammar::precedenceAt(context.spec, branch.precedence);
        });
    return tables.keep(lowered);
}

std::span<const agrt::BracketStep> lowerBracketSteps(Context& context, const grammar::Parser& call) {
    // Counting would pass over declarations that change the kinds of names.
    if (context.spec.classified != absent) return {};
    const grammar::Plan& plan = context.plan;
    const int routine = plan.routines[call.index].original;
    if (routine >= std::ssize(context.spec.nonterminals) || !plan.endsByCounting.at({call.production, call.occurrence}))
        return {};
    std::vector<agrt::BracketStep> bracketSteps{agrt::BracketStep::end};
    for (int token = 1; token < std::ssize(context.spec.tokens); ++token)
        bracketSteps.push_back(
            {plan.nesting[token], std::ranges::binary_search(plan.outerTokens[routine], token) ? 0 : 1});
    return context.tables.keepAll(std::move(bracketSteps));
}

} // namespace ag::lower
