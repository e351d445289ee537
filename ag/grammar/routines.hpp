#pragma once

#include "ag/grammar/outlines.hpp"
#include "ag/grammar/precedence.hpp"

namespace ag::grammar {

/// Where a decision and its branches were written.
struct DecisionSource {
    enum class Kind { alternatives, tails, option, repetition };
    Kind kind = Kind::alternatives;
    std::vector<Location> branches{}; ///< The empty branch of an option or loop has the place of the whole.
    int original = 0;                 ///< The decision that it is a copy of, or else its own index.
};

/// A plan whose decisions have only their branches so far.
struct Draft {
    Plan plan;
    std::vector<DecisionSource> sources; ///< By decision.
};

/// Turns each outline into parsers, with common prefixes factored out.
Draft buildRoutines(const Spec& spec, const std::vector<Outline>& outlines, const OperandLevels& levels,
                    const std::vector<int>& sharable);

} // namespace ag::grammar
