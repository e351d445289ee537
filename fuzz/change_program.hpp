#pragma once

#include "fuzz/mutator.hpp"
#include "fuzz/shipped.hpp"

namespace fuzz {

/// The sample's program with one phrase or token replaced, added or dropped. The result mostly still parses: changed
/// bytes seldom do, and would spend nearly all the time in recovery.
std::string changeProgram(const Sample& sample, Mutator& mutator);

} // namespace fuzz
