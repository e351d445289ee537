#pragma once

#include "ag/parse/syntax.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag {

/// Parses one file. After a syntax error it goes on with the next statement, alternative or declaration, and the result
/// lacks what was skipped. The result points into `source`.
syntax::Spec parseSpec(const agrt::Source& source, agrt::Diagnostics& diagnostics);

} // namespace ag
