#pragma once

#include "ag/model/spec.hpp"

namespace ag {

/// With each run of white space as one blank.
std::string oneLine(std::string_view text);
/// "E : E1 '+' E2"
std::string headingOf(const Spec& spec, const Production& production);

} // namespace ag
