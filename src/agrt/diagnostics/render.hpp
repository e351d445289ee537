#pragma once

#include <agrt/diagnostics/diagnostic.hpp>

#include <string>
#include <string_view>

namespace agrt {

enum class Colour : bool { off, on };

/// On if the file descriptor is a terminal that has colours, unless NO_COLOR is set.
Colour colourFor(int descriptor);

/// By file name and then by position. Diagnostics at one place keep their order.
void sortInSourceOrder(Diagnostics& diagnostics);

std::string_view severityName(Severity severity);

/// "FILE:LINE:COLUMN".
std::string describe(Location where);

/// "FILE:LINE:COLUMN: error: message [code]", the source line with the span marked, and then the notes and fixes.
std::string render(const Diagnostic& diagnostic, Colour colour = Colour::off);
void appendRendered(std::string& out, const Diagnostic& diagnostic, Colour colour);

/// All of them, in source order.
std::string render(Diagnostics diagnostics, Colour colour = Colour::off);

} // namespace agrt
