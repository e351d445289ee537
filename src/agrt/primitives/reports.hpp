// A rule reports with a `begin`, any number of `say`, `note` and fixes, and `endReport`. See Reporter.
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
inline void beginFix(Check& c) { c.reporter.beginFix(); }
inline void replaceInFix(Check& c, Span where, Text text) { c.reporter.replace(where, text); }
inline void insertBefore(Check& c, Span where, Text text) { c.reporter.replace({where.begin, where.begin}, text); }
inline void insertAfter(Check& c, Span where, Text text) { c.reporter.replace({where.end, where.end}, text); }
inline void deleteInFix(Check& c, Span where) { c.reporter.remove(where); }
inline void endFix(Check& c, Text title) { c.reporter.endFix(title); }
inline void endReport(Check& c, Here here, const char* code) { c.reporter.end(here.span(), code); }

} // namespace agrt::primitive
