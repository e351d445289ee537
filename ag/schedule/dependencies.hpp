#pragma once

#include "ag/schedule/steps.hpp"

namespace ag::schedule {

/// The steps of an alternative, each with those that it needs or wishes to follow.
Graph findDependencies(const Spec& spec, const Facts& facts, const Production& production, Mode mode);

} // namespace ag::schedule
