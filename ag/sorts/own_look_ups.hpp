#pragma once

#include "ag/resolve/problems.hpp"
#include "ag/sorts/occurrence_flow.hpp"

namespace ag {

/// Warns of a look-up that must succeed, of the very token that declares the name. Only a hoisted entry is visible
/// there.
void warnOfOwnLookUps(const Spec& spec, const OccurrenceFlow& flow, Problems& problems);

} // namespace ag
