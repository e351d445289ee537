// Making fixes, and applying them to a text.
#pragma once

#include <agrt/diagnostics/diagnostic.hpp>

#include <span>

namespace agrt {

/// What to take out of a text to be rid of a span: with it go the blanks that would be left over, and its line if
/// nothing else stands there.
Span withBlanksAround(std::string_view text, Span span);

/// Puts the replacements in source order. False if two overlap, or there are none.
bool settle(Fix& fix);

/// The bytes of a file after replacements in its Source, which are in source order. The BOM and each line end stay as
/// they are, and a new line ends like the first.
std::string withReplacements(std::string_view bytes, std::span<const Replacement> replacements);

} // namespace agrt
