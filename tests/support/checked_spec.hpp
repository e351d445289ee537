#pragma once

#include "ag/compose/compose.hpp"
#include "ag/sorts/check_sorts.hpp"

#include <agrt/diagnostics/render.hpp>

#include <fmt/format.h>

namespace support {

/// A spec taken as far as the check of its sorts.
struct CheckedSpec {
    explicit CheckedSpec(std::string text) : CheckedSpec(agrt::Source("test.ag", std::move(text))) {}

    explicit CheckedSpec(agrt::Source source) {
        agrt::Diagnostics diagnostics;
        composed = ag::composeSpec(std::move(source), {}, diagnostics);
        if (diagnostics.empty()) {
            ag::Resolved resolved = ag::resolve(composed.spec, diagnostics);
            grammarIsSound = resolved.grammarIsSound;
            spec = ag::checkSorts(std::move(resolved), diagnostics);
        }
        agrt::sortInSourceOrder(diagnostics);
        for (const auto& [where, code, message, notes, severity, fixes] : diagnostics) {
            problems += fmt::format("{}<{}> {} [{}]", problems.empty() ? "" : "\n", where.text(), message, code);
            for (const agrt::Note& note : notes) problems += fmt::format(" <{}> {}", note.where.text(), note.message);
        }
    }

    ag::Composed composed;
    ag::Spec spec;
    bool grammarIsSound = false;
    std::string problems; ///< A line for each: `<marked text> message [code]`, and then its notes.
};

/// A row of a table of tests.
struct Example {
    std::string given;
    std::string expected;
};

} // namespace support
