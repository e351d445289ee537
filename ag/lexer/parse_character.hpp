#pragma once

#include "ag/lexer/pattern_cursor.hpp"
#include "ag/lexer/regex.hpp"

namespace ag::lexer {

/// Reads what matches one character: itself, an escape, `.` or a class in brackets. Throws BadPattern.
Regex parseCharacter(PatternCursor& cursor);

} // namespace ag::lexer
