#pragma once

#include "ag/model/production.hpp"

#include <agrt/api/language.hpp>

namespace ag::emit {

/// The automaton from which the typed tree learns which occurrence each token is. Empty if no token is one.
std::vector<agrt::Move> movesOf(const Production& production);

} // namespace ag::emit
