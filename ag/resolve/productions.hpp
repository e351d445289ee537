#pragma once

#include "ag/resolve/resolve.hpp"

namespace ag {

/// Fills in the tokens, the nonterminals, and the items and occurrences of productions.
void resolveGrammar(Resolved& resolved, Problems& problems);

} // namespace ag
