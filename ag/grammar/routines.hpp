#pragma once

#include "ag/grammar/outlines.hpp"
#include "ag/grammar/precedence.hpp"

namespace ag::plan {

/// Where a decision and its branches were written.
struct Site {
    enum class Kind { alternatives, tails, option, repetition };
    Kind kind = Kind::alternatives;
    std::vector<Location> branches{}; ///< The empty branch of an option or loop has the place of the whole.
};

/// A plan whose decisions have only their branches so far.
struct Draft {
    Plan plan;
    std::vector<Site> sites; ///< By decision.
};

/// Turns each outline into parsers, with common prefixes factored out.
Draft buildRoutines(const Spec& spec, const std::vector<Outline>& outlines, const OperandLevels& levels,
                    const std::vector<int>& sharable);

} // namespace ag::plan
