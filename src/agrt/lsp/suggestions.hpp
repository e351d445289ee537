#pragma once

#include <agrt/lsp/program.hpp>

namespace agrt::lsp {

bool hasLiteral(const Language& language, std::string_view text);

/// The names that could stand at the offset, in alphabetical order. It checks the text with a name put there, and hears
/// what the look-ups of that name could have found, so the spec's own rules decide between variables, fields and types.
std::vector<Suggestion> suggestNames(const Language& language, Program& program, const Source& source,
                                     std::uint32_t offset);

} // namespace agrt::lsp
