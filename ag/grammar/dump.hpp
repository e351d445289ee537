#pragma once

#include "ag/grammar/plan.hpp"

namespace ag::grammar {

/// Each routine as a line of EBNF, and under it what its decisions do with each token.
std::string dump(const Spec& spec, const Plan& plan);

} // namespace ag::grammar
