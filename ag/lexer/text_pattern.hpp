#pragma once

#include "ag/model/spec.hpp"
#include "ag/resolve/problems.hpp"

namespace ag::lexer {

/// Compiles a regular expression that stands in a rule. Gives nothing after a report.
std::optional<TextPattern> compileTextPattern(const syntax::Word& written, Problems& problems);

} // namespace ag::lexer
