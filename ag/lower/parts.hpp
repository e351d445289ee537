// The parts of the lowering, in the order in which they run.
#pragma once

#include "ag/lexer/automaton.hpp"
#include "ag/lower/context.hpp"

namespace ag::lower {

/// The spec's functions and shared checks, and the procedures that the runtime calls.
void lowerFunctions(Context& context);
/// The routines, with the rules of each alternative as their actions.
void lowerGrammar(Context& context);
/// Its texts are those that the rules have asked for.
agrt::Language describeLanguage(Shared& shared, const lexer::Automaton& automaton);

/// Sorted, and each once.
std::span<const agrt::TokenKind> lowerTokens(Tables& tables, const std::vector<int>& tokens);
agrt::Decision::Candidate lowerCandidate(Tables& tables, const grammar::Decision& decision, int index);
const agrt::Decision* lowerDecision(Context& context, int decision);
/// Empty unless the end of the child can be found by counting brackets.
std::span<const agrt::BracketStep> lowerBracketSteps(Context& context, const grammar::Parser& call);

} // namespace ag::lower
