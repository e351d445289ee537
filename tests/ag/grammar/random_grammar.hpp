#pragma once

#include <random>
#include <string>

namespace ag::grammar {

/// One grammar in two notations.
struct RandomGrammar {
    std::string spec;
    std::string bison; ///< With groups, options and repetitions as nonterminals of their own.
};

/// Few tokens and shared nonterminals, so that branches overlap. It may be ambiguous, or have useless parts.
RandomGrammar makeRandomGrammar(std::mt19937& random);

} // namespace ag::grammar
