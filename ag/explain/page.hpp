#pragma once

#include "ag/explain/derivation.hpp"

namespace ag::explain {

/// In bytes. A page holds every derivation, and is over a hundred times the size of its program.
inline constexpr std::size_t maxPageProgram = std::size_t{128} * 1024;

/// The program beside its decorated tree. The page opens on what is at the offset, or else on the first diagnostic.
std::string explanationPage(Derivations& derivations, const agrt::Language& language,
                            std::optional<std::uint32_t> offset);

} // namespace ag::explain
