#pragma once

#include "ag/lower/program.hpp"

namespace ag::lower {

/// Sets Routine::shortcut wherever a routine mostly hands its whole text to another.
void findShortcuts(Checker& checker, Tables& tables);

} // namespace ag::lower
