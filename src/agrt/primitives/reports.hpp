// A rule reports with a `begin`, any number of `say` and `note`, and `endReport`. See Reporter.
#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

inline void beginError(Check& c) { c.reporter.begin(Severity::error); }
inline void beginWarning(Check& c) { c.reporter.begin(Severity::warning); }
inline void say(Check& c, Span where, Text message) { c.reporter.say(where, message); }
inline void sayFormat(Check& c, Span where, const char* pattern, Several values) {
    c.reporter.say(where, pattern, values);
}
inline void note(Check& c, Span where, Text message) { c.reporter.note(where, message); }
inline void endReport(Check& c, Here here, const char* code) { c.reporter.end(here.span(), code); }

} // namespace agrt::primitive
