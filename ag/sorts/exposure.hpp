#pragma once

#include "ag/model/spec.hpp"

namespace ag {

/// Whether a value of the sort can hold types, itself or in entries.
bool leadsToTypes(const Sort& sort);

/// Tells each `generalize` of the values that its alternative passes up, so that it spares their variables. In
///     id.type = generalize(E.type); D.type = list(E.type);
/// the parent may unify D.type, so the variables of E.type are not the alternative's own.
void exposeOutputs(Spec& spec);

} // namespace ag
