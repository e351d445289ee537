#pragma once

#include "ag/resolve/vocabulary.hpp"

namespace ag {

/// Resolves `classify` and the tokens that are declared with `after`. Call it once all nonterminals are known.
void resolveClasses(const syntax::Spec& written, Vocabulary& vocabulary, const NameIndex& nonterminals, Spec& spec,
                    Problems& problems);

} // namespace ag
