#pragma once

#include "ag/resolve/vocabulary.hpp"

namespace ag {

/// Resolves the declarations that say how tokens are scanned and read: modes, layout, soft keywords and the like.
/// The named tokens exist already.
void resolveScanning(const syntax::Spec& written, Vocabulary& vocabulary, Spec& spec, Problems& problems);

} // namespace ag
