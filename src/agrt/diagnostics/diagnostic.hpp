#pragma once

#include <agrt/text/source.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace agrt {

enum class Severity : std::uint8_t { error, warning };

struct Note {
    Location where;
    std::string message;
};

/// An insertion has an empty span, and a deletion an empty text. A line break in the text is LF, as in a Source.
struct Replacement {
    Location where;
    std::string text;
};

/// One way to mend what a diagnostic reports. All of its replacements are made, or none.
struct Fix {
    std::string title;
    std::vector<Replacement> replacements{}; ///< In source order. They do not overlap, and may be in several files.
    bool isInMessage = false;                ///< The message already says it, with "did you mean".
};

struct Diagnostic {
    Location where;
    std::string code;
    std::string message;
    std::vector<Note> notes{};
    Severity severity = Severity::error;
    std::vector<Fix> fixes{}; ///< To choose from, the likeliest first.
};

/// Visits each Location in it, as when they must be moved to another source.
void forEachPlace(Diagnostic& diagnostic, const auto& visit) {
    visit(diagnostic.where);
    for (Note& note : diagnostic.notes) visit(note.where);
    for (Fix& fix : diagnostic.fixes)
        for (Replacement& replacement : fix.replacements) visit(replacement.where);
}

using Diagnostics = std::vector<Diagnostic>;

/// Source order: by the name of the file, and then by offset. What has no source comes first.
inline bool comesBefore(Location a, Location b) {
    if (a.source == b.source) return a.span.begin < b.span.begin;
    const auto key = [](Location where) {
        return std::pair(where.source != nullptr ? std::string_view(where.source->name()) : "", where.span.begin);
    };
    return key(a) < key(b);
}

inline bool hasErrors(const Diagnostics& diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

} // namespace agrt
