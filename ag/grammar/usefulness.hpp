#pragma once

#include "ag/grammar/sentences.hpp"

namespace ag::grammar {

/// Reports nonterminals that match no input, and warns of those that the start never leads to.
void checkUsefulness(const Spec& spec, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics);

} // namespace ag::grammar
