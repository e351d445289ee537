// The primitives that coverage, mutation and explanations add to a spec. Only the interpreter has them.
#pragma once

#include <agrt/values/language.hpp>
#include <agrt/values/node_ref.hpp>

#include <functional>
#include <limits>
#include <vector>

namespace ag::interpret {

/// What one check counts, and which mutant it runs.
struct Experiment {
    std::int64_t mutant = 0;
    std::vector<std::uint64_t> probes{}; ///< Grows as needed.
    /// A mutant can make a function recur for ever. After so many probes, the check throws Endless.
    std::uint64_t maxProbes = std::numeric_limits<std::uint64_t>::max();
    /// Is given the check before each start. It may start again, as after a syntax error.
    std::function<void(agrt::Check&)> onStart{};

    struct Endless {};
};

} // namespace ag::interpret

namespace agrt::primitive {

Bool probe(Check& c, Int number);
Bool mutant(Check& c, Int number);

// Each tells the observer of a value, and of the entry or phrase that it is of, and gives it back.
Any watch(Check& c, const SortInfo* sort, Int point, Any value);
Any watchEntry(Check& c, const SortInfo* sort, Int point, Any value, Entry entry);
Any watchChild(Check& c, const SortInfo* sort, Int point, Any value, NodeRef child);

} // namespace agrt::primitive
