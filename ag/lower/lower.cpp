#include "ag/lower/lower.hpp"

#include "ag/lower/parts.hpp"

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
    return program;
}

} // namespace ag::lower
