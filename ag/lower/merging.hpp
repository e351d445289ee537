#pragma once

#include "ag/lower/storage.hpp"

namespace ag::lower {

/// Each step that runs on demand costs a state and a call. So a step that only one other needs becomes part of that
/// one, and those that none needs become part of the two that complete the frame. Sets `runBy` and `stepNumbers`.
void mergeSteps(Context& context, int production, Storage& storage);

} // namespace ag::lower
