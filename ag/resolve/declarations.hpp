#pragma once

#include "ag/resolve/resolve.hpp"

namespace ag {

/// Fills in the enums, types, attributes, namespaces, preludes and the signatures of functions.
void resolveDeclarations(Resolved& resolved, Problems& problems);

} // namespace ag
