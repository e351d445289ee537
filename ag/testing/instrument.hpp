#pragma once

#include "ag/model/spec.hpp"

namespace ag::testing {

/// A place in the rules whose hits the checker counts.
struct Point {
    Location where;
    std::string what; ///< Such as "the last arm" or "the case where a == b is false".
    std::size_t probe = 0;
};

struct Mutant {
    Location where;
    std::string name;      ///< Holds no position, so that it survives edits elsewhere.
    std::size_t probe = 0; ///< Counts the times that it could have made a difference.
    std::int64_t number = 0;
};

struct Instruments {
    std::vector<Point> points;
    std::vector<Mutant> mutants;
};

struct InstrumentOptions {
    bool coverage = false;
    bool mutation = false;
    const agrt::Source* only = nullptr; ///< If set, rules from other files are left alone.
};

/// Adds probes and mutants to the rules. While no mutant is chosen, the checker behaves as before.
Instruments instrument(Spec& spec, const InstrumentOptions& options);

} // namespace ag::testing
