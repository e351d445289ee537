#pragma once

#include "ag/grammar/plan.hpp"
#include "ag/lower/tables.hpp"

#include <agrt/parse/unproved_grammar.hpp>

namespace ag::lower {

/// Null if all the plan's choices are proved.
const agrt::UnprovedGrammar* lowerUnprovedGrammar(Tables& tables, const Spec& spec, const grammar::Plan& plan);

} // namespace ag::lower
