#pragma once

#include "ag/model/spec.hpp"

namespace ag::explain {

/// A place in the rules where the checker says what it read.
struct Point {
    Term::Op op;       ///< Of the term that is watched; `report` for any diagnostic.
    int index;         ///< Its attribute, variable or function.
    int occurrence;    ///< The child that it names, if any.
    int rule;          ///< In its production; absent in a function.
    std::string label; ///< The term's text or, for a report, the condition that leads to it.
    Location where;
    bool hasValue = true;        ///< Otherwise it only marks that a statement has run.
    bool makesVariables = false; ///< Its value is not shown, but leads to the uses that fixed it.
};

/// The points of a spec.
struct Watches {
    std::vector<Point> points;
};

/// Makes the rules tell the observer what they read. The spec must then be scheduled again.
Watches watchRules(Spec& spec);

} // namespace ag::explain
