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

inline bool hasErrors(const Diagnostics& diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

} // namespace agrt
