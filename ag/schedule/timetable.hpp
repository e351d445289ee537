#pragma once

#include "ag/schedule/schedule.hpp"

namespace ag::schedule {

/// Schedules one alternative as the facts stand. If it adds to `toSplit`, those occurrences must be parsed into frames
/// and the timetable is of no use.
Timetable makeTimetable(const Spec& spec, const Facts& facts, int production, std::set<int>& toSplit,
                        agrt::Diagnostics& diagnostics);

} // namespace ag::schedule
