#pragma once

#include "ag/schedule/facts.hpp"

namespace ag::schedule {

/// Gives Facts::heldVariables, from the other facts. Most entries need nothing: a variable is made where its entry is
/// declared, and whatever generalizes comes later or holds the entry's whole scope.
std::map<const Term*, bool> findHeldVariables(const Spec& spec, const Facts& facts);

} // namespace ag::schedule
