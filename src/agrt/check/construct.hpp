#pragma once

// Makes the types that come from outside the spec's rules.

#include <agrt/types/type_table.hpp>

namespace agrt {

/// The words given for lazy parts mean nothing. Those parts are the error value until `completePart`.
Type construct(Check& check, int constructor, std::vector<Word> parts);

/// Sets a lazy part, or any part of a nominal type. Neither has a bearing on the type's word.
void completePart(Check& check, Type type, std::size_t index, Word value);

} // namespace agrt
