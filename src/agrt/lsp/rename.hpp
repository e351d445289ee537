#pragma once

#include <agrt/lsp/examined.hpp>
#include <agrt/lsp/program.hpp>

namespace agrt::lsp {

/// The name at the cursor. Throws RenameRefused unless the program has declared it.
Span nameToRename(const Examined& examined, std::uint32_t offset);

/// `all` has every file that holds the old name or the new one. The program is checked with the replacements made, and
/// this throws RenameRefused if a name would then mean something else or there would be a new error.
std::vector<Replacement> rename(Program& program, const Source& document, const Examined& all, std::uint32_t offset,
                                const std::string& name);

} // namespace agrt::lsp
