#pragma once

#include "ag/model/spec.hpp"

namespace ag {

/// With each run of white space as one blank.
std::string oneLine(std::string_view text);
/// `E` for the occurrence `E1`.
std::string_view stemOf(std::string_view name);
/// "E : E1 '+' E2"
std::string headingOf(const Spec& spec, const Production& production);
/// "E@sum", or the heading of an alternative without a label.
std::string nameOf(const Spec& spec, const Production& production);
/// "stmt.ag:84"
std::string placeOf(const Location& where);
/// The child that a syn attribute is copied from, for want of an equation.
std::optional<std::string> copiedOccurrence(const Production& production, int attribute);

} // namespace ag
