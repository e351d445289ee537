#pragma once

#include "ag/emit/generated.hpp"
#include "ag/lower/program.hpp"

namespace ag::emit {

/// The comment that every generated file starts with.
std::string bannerOf(std::string_view language);

/// The same spec gives the same text, wherever it lies.
Generated emitChecker(const lower::Program& lowered, std::string stem);

} // namespace ag::emit
