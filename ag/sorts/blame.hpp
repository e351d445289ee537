#pragma once

#include "ag/model/spec.hpp"

namespace ag {

/// The condition that leads to a phrase, and the outcome that does so.
struct Choice {
    const Term* condition;
    bool outcome;
};

/// The report of a `typeError` that this choice leads to. Its sort is left open.
Term blame(Choice choice, const Spec& spec, std::vector<Variable>& variables, Location where);

} // namespace ag
