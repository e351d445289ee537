#include "ag/lower/lower.hpp"

#include "ag/lower/parts.hpp"
#include "ag/lower/unproved_grammar.hpp"

namespace ag::lower {

Program lower(const Spec& spec, const lexer::Automaton& automaton, std::span<const Strategy> strategies) {
    Program program;
    Shared shared(spec, program.tables);
    for (const auto& [schedule, plan] : strategies) {
        Context context(shared, schedule, plan, program.checkers.emplace_back());
        lowerFunctions(context);
        lowerGrammar(context);
    }
    program.language = describeLanguage(shared, automaton);
    program.language.hasExactChecker = strategies.size() > 1;
    for (const Strategy& strategy : strategies)
        if (program.language.unprovedGrammar == nullptr)
            program.language.unprovedGrammar = lowerUnprovedGrammar(program.tables, spec, strategy.plan);
    return program;
}

} // namespace ag::lower
