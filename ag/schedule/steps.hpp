#pragma once

#include "ag/schedule/graph.hpp"

#include <map>

namespace ag::schedule {

enum class Mode {
    whileParsing,
    reportingLate, ///< The same, but a report that marks a child waits until that child is parsed.
    deferred,
};

/// The steps of one alternative, and the ways to find one. Only those that carry values to children are connected.
struct Steps {
    Graph graph;
    std::map<std::pair<Step::Kind, int>, int> byKindAndIndex;
    std::vector<int> visits;                        ///< By occurrence.
    std::map<std::pair<int, int>, int> definitions; ///< By declaration and attribute.
    std::vector<int> afterEquations;
    std::vector<int> declarers; ///< By declaration: the step that makes its entries, if any does.

    int add(Step step, Location where, int pinned = absent);
    /// The step, or absent.
    [[nodiscard]] int find(Step::Kind kind, int index) const;
};

/// In a deferred alternative, scopes are opened and names declared during the parse, so those are not steps.
Steps listSteps(const Spec& spec, const Facts& facts, const Production& production, Mode mode);

/// The arguments for lazy parts that are worth computing later, outer ones first.
std::vector<const Term*> lazyArguments(const Spec& spec, const Term& term);

/// "E1.inLoop", "a check"
std::string nameOf(const Spec& spec, const Production& production, const Rule& rule);

} // namespace ag::schedule
