// Among hoisted names any text may be checked first, so all names must exist before any is looked up. A rule that
// computes a name there, or says which scope is reopened, runs before all others and can look nothing up itself.
#pragma once

#include "ag/schedule/facts.hpp"

namespace ag::schedule {

/// Sets Facts::firstTerms and Facts::problems, and splits the children that those terms read. True if it split any.
bool findFirstSteps(const Spec& spec, Facts& facts);

} // namespace ag::schedule
