#pragma once

#include <agrt/lsp/program.hpp>

namespace agrt::lsp {

bool hasLiteral(const Language& language, std::string_view text);

/// The names and then the keywords that could stand at the offset, each in alphabetical order. The grammar tells the
/// keywords. For the names it checks the text with one put there, and hears what the look-ups of that name could have
/// found, so the spec's own rules decide between variables, fields and types.
std::vector<Suggestion> suggest(const Language& language, Program& program, const Source& source, std::uint32_t offset);

} // namespace agrt::lsp
