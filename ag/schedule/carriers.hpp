#pragma once

#include "ag/schedule/steps.hpp"

namespace ag::schedule {

/// While parsing, inh and chain values are globals that change as the parse goes. A deferred alternative runs out of
/// order, so each such value is given by a step. This adds those steps.
void addCarriers(const Spec& spec, const Facts& facts, const Production& production, Steps& steps);

} // namespace ag::schedule
