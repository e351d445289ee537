#pragma once

#include "ag/grammar/network.hpp"

namespace ag::grammar {

/// Fills in what a decision expects, in the language's words, and the token that starts its shortest way.
void describeExpected(const Spec& spec, const Network& network, int decision, Plan& plan);

} // namespace ag::grammar
