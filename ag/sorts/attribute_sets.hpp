#pragma once

#include "ag/sorts/occurrence_flow.hpp"
#include "ag/sorts/term_checker.hpp"

namespace ag {

/// The value of a syn attribute in an alternative that does not define it, if it has one.
std::optional<Term> copyOrDefault(const Context& context, Production& production, int attribute);

/// Works out which syn attributes each nonterminal has, and adds the copies and defaults that this calls for.
/// Missing equations go unreported in the `doubtful` productions. The flow is of no use afterwards.
void completeAttributes(Context& context, const OccurrenceFlow& flow, const std::set<int>& doubtful);

} // namespace ag
