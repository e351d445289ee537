#pragma once

#include "ag/parse/syntax.hpp"

namespace ag::lsp {

/// Where the word at the cursor, an empty span, is declared. It reads only the syntax of the composed spec, so that it
/// also serves while the spec has errors.
std::vector<agrt::Location> findDefinitions(const syntax::Spec& spec, agrt::Location cursor);

} // namespace ag::lsp
