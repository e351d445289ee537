#pragma once

#include "ag/schedule/graph.hpp"

namespace ag::schedule {

enum class Mode { whileParsing, deferred };

/// In a deferred alternative, scopes are opened and names declared during the parse, so those are not steps.
Graph findDependencies(const Spec& spec, const Facts& facts, const Production& production, Mode mode);

/// The arguments for lazy parts that are worth computing later, outer ones first.
std::vector<const Term*> lazyArguments(const Spec& spec, const Term& term);

} // namespace ag::schedule
