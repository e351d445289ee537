#pragma once

#include "ag/sorts/term_checker.hpp"

namespace ag {

/// Fills in Namespace::editor.
void checkEditorAspects(Context& context);

} // namespace ag
