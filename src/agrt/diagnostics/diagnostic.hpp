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

struct Diagnostic {
    Location where;
    std::string code;
    std::string message;
    std::vector<Note> notes{};
    Severity severity = Severity::error;
};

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
