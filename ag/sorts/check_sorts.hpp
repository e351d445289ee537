#pragma once

#include "ag/resolve/resolve.hpp"

namespace ag {

/// Checks every body and rule, and completes the model with them. If this or `resolve` has added errors, only the
/// grammar is fit to use, and only if Resolved::grammarIsSound.
Spec checkSorts(Resolved resolved, agrt::Diagnostics& diagnostics);

} // namespace ag
