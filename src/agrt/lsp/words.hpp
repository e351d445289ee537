#pragma once

// What an editor's features need to know of plain text.

#include <agrt/lsp/service.hpp>

#include <span>

namespace agrt::lsp {

/// With a letter or `_`. All beyond ASCII counts as letters.
bool startsWord(std::string_view text);
/// Only the letters of ASCII may differ in case.
bool containsInAnyCase(std::string_view text, std::string_view part);
bool equalInAnyCase(std::string_view a, std::string_view b);

/// The span without the white space at its ends.
Span trimmed(std::string_view text, Span span);
/// The text with replacements that all lie in it, in source order.
std::string replaced(std::string_view text, std::span<const Replacement> replacements);
/// Where an offset of the old text lies in that new one.
std::uint32_t shifted(std::uint32_t offset, std::span<const Replacement> replacements);
/// "name:line:column", for a message.
std::string placeName(Location where);

/// The comments among the colours, and what brackets enclose. A closer that starts its line stays in sight.
std::vector<Fold> foldsAmong(std::string_view text, std::span<const Colour> colours);

} // namespace agrt::lsp
