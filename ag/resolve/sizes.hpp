#pragma once

#include "ag/parse/syntax.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag {

/// Declarations of one kind, and the items of any other list in a spec but a list value. Stages compare them in pairs,
/// and a chain of calls this long still fits the stack that a checker does not guard.
inline constexpr std::size_t maxItemsOfOneKind = 2000;

/// Each clause of a comprehension nests in the one before it, and Clang refuses C++ that nests more than 256 deep.
inline constexpr std::size_t maxClauses = 50;

/// Reports the first list that is too long for the later stages, if any.
void checkSizes(const syntax::Spec& spec, agrt::Diagnostics& diagnostics);

} // namespace ag
