#pragma once

#include "ag/model/production.hpp"

#include <agrt/values/language.hpp>

namespace ag::lower {

/// The automaton from which the typed tree learns which occurrence each token is. Empty if no token is one.
std::vector<agrt::Move> movesOf(const Production& production);

} // namespace ag::lower
