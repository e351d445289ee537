#pragma once

#include "ag/grammar/network.hpp"

namespace ag::grammar {

/// Fills in Plan::nesting and Plan::endsByCounting for the children of the productions that have a frame to themselves.
void planBracketCounting(const Network& network, const std::vector<int>& sharable, Plan& plan);

} // namespace ag::grammar
