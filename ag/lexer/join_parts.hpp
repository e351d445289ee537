#pragma once

#include "ag/lexer/pattern_cursor.hpp"
#include "ag/lexer/regex.hpp"

namespace ag::lexer {

/// A part of a sequence, and where it is written.
struct PatternPart {
    Regex regex;
    agrt::Span span;
};

/// Makes the sequence. A lazy repetition ends at the first match of what follows it, up to the next repetition. Throws
/// BadPattern.
Regex joinParts(std::vector<PatternPart> parts);

} // namespace ag::lexer
