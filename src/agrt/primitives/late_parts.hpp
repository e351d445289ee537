// A late part is there from the place at which a rule completes it, so text that is checked late reads what it would
// have read in order.
#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

/// Of a resolved type that has it.
Any latePart(Check& c, Here here, Type type, std::size_t index);
void completeType(Check& c, Here here, Type type, Text part, Any value);

} // namespace agrt::primitive
