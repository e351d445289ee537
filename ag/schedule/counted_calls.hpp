#pragma once

#include "ag/grammar/graph.hpp"
#include "ag/model/spec.hpp"

namespace ag::schedule {

/// By function, whether a checker must count its calls so that a check ends in time. Those are the recursive ones, and
/// all under one whose calls multiply, as in `f1 = f2 + f2; f2 = f3 + f3; ...`. `reach` holds what each leads to.
std::vector<bool> functionsToCount(const Spec& spec, const std::vector<grammar::Set>& reach);

} // namespace ag::schedule
