#pragma once

#include "ag/sorts/occurrence_flow.hpp"

namespace ag {

/// Sets Token::isName.
void markNameTokens(Spec& spec, const OccurrenceFlow& flow);

} // namespace ag
