// A child that is checked whole gives no attribute until all its rules have run. If an entry or a lazy part needs one
// attribute, and another rule of the child can lead back to that entry, a valid program would get a `cycle`:
//
//     fun f(a = g())  fun g(b = f())     f's type needs a's type, and checking a's default needs g's type
//
// Such a child must be *split*: parsed into a frame, so that each of its rules can run by itself.
#pragma once

#include "ag/schedule/flow.hpp"
#include "ag/schedule/schedule.hpp"

namespace ag::schedule {

struct Split {
    int production;
    int occurrence;
};

/// The children that must be split and are not yet. Splitting them may show that more must be.
std::vector<Split> findSplits(const Spec& spec, const Schedule& schedule, const Flows& flows);

} // namespace ag::schedule
