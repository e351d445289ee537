#pragma once

// What must hold of the product's answer to any input. Each function throws std::logic_error if it does not.

#include <agrt/api/check.hpp>

namespace fuzz {

void require(bool kept, const char* promise);

/// Each has a place in its source, and can be printed.
void examine(const agrt::Diagnostics& diagnostics);

/// Reads all that the tree of the result offers.
void examineTree(const agrt::Language& language, const agrt::Result& result);

} // namespace fuzz
