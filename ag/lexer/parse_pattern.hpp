#pragma once

#include "ag/lexer/pattern_cursor.hpp"
#include "ag/lexer/regex.hpp"

namespace ag::lexer {

/// Throws BadPattern.
Regex parsePattern(std::string_view pattern);

} // namespace ag::lexer
