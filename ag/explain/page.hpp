#pragma once

#include "ag/explain/derivation.hpp"

namespace ag::explain {

/// In bytes. A page holds every derivation, and is over a hundred times the size of its program.
inline constexpr std::size_t maxPageProgram = std::size_t{128} * 1024;

/// Over a whole page, the values that rules read past `maxReads`. Loops over long lists can make these quadratic.
inline constexpr std::size_t maxFoldedReads = 200'000;

/// The program beside its decorated tree. The page opens on what is at the offset, or else on the first diagnostic.
std::string explanationPage(Derivations& derivations, const agrt::Language& language,
                            std::optional<std::uint32_t> offset);

} // namespace ag::explain
