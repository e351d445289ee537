#pragma once

#include "ag/sorts/term_checker.hpp"

namespace ag {

/// Fills in Spec::builtins. The defaults of the namespaces must be there already.
void checkBuiltinEntries(Context& context);

} // namespace ag
