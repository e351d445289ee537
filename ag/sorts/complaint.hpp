#pragma once

#include "ag/model/spec.hpp"

namespace ag {

/// One conjunct of a condition, and the outcome that a well-typed program gives it.
struct Demand {
    const Term* written;
    bool wanted;
    const Term* core; ///< Without the negations around it.
    bool coreWanted;
};

struct Complaint {
    Term place;
    Term message;
};

/// Words the failure of a demand for the author of the checked program.
Complaint complain(const Demand& demand, const Spec& spec);

/// Whether evaluating the term where its guards have failed could report something or bind a type variable.
bool mayFail(const Term& term);

} // namespace ag
