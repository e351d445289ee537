#pragma once

#include "ag/explain/derivation.hpp"

namespace ag::explain {

struct Position {
    std::string file;
    std::optional<agrt::LineColumn> at;
};

/// Reads FILE:LINE:COLUMN; any other text is a file's name.
Position parsePosition(const std::string& text);

/// Throws std::runtime_error if the source has no such place.
std::uint32_t offsetOf(const agrt::Source& source, agrt::LineColumn at);

/// The narrowest of the diagnostics in the result's own source whose span holds the offset.
const agrt::Diagnostic* diagnosticAt(const agrt::Result& result, std::uint32_t offset);

/// The attribute of that name, of the name declared at the offset or the smallest phrase there that has it. Without a
/// name: the types, or else all of the attributes, of the first of those that has any.
std::vector<Fact> factsAt(Derivations& derivations, std::uint32_t offset, std::string_view attribute);

} // namespace ag::explain
