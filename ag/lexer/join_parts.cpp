#include "ag/lexer/join_parts.hpp"

namespace ag::lexer {

Regex joinParts(std::vector<PatternPart> parts) {
    std::vector<Regex> sequence;
    for (auto next = parts.begin(); next != parts.end();) {
        PatternPart& first = *next++;
        if (!first.regex.isLazy) {
            sequence.push_back(std::move(first.regex));
            continue;
        }
        Regex shortest{Regex::Form::shortest, {}, {std::move(first.regex)}};
        bool hasEnd = false;
        for (; next != parts.end() && !(hasEnd && next->regex.form == Regex::Form::repeat); ++next) {
            Regex& regex = next->regex;
            hasEnd |= !regex.matchesEmpty();
            if (hasEnd && regex.form == Regex::Form::repeat) {
                // Of x+, only the first x ends it.
                shortest.parts.push_back(Regex::repeat(regex.parts.front(), regex.min, regex.min));
                if (regex.max != Regex::unbounded) regex.max -= regex.min;
                regex.min = 0;
                break;
            }
            shortest.parts.push_back(std::move(regex));
        }
        if (!hasEnd) throw BadPattern{first.span, "a lazy repetition needs something to end it, in the same group"};
        sequence.push_back(std::move(shortest));
    }
    return Regex::sequence(std::move(sequence));
}

} // namespace ag::lexer
