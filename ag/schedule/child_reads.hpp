#pragma once

#include "ag/schedule/facts.hpp"

namespace ag::schedule {

/// Sets `childReads`, `attributesRead` and `nonterminalsRead`. `reach` holds the functions that each one leads to.
void findChildReads(const Spec& spec, const std::vector<grammar::Set>& reach, Facts& facts);

} // namespace ag::schedule
