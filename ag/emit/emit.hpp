#pragma once

#include "ag/emit/generated.hpp"
#include "ag/lower/program.hpp"

namespace ag::emit {

/// The same spec gives the same text, wherever it lies.
Generated emitChecker(const lower::Program& lowered, std::string stem);

} // namespace ag::emit
