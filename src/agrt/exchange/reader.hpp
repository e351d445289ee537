#pragma once

#include <agrt/api/interface.hpp>
#include <agrt/api/language.hpp>
#include <agrt/exchange/identities.hpp>

namespace agrt::exchange {

/// Declares the top-level entries of the files in the root scope. Whatever the bytes, it either makes only values that
/// are of their sorts or throws BadInterface.
void importAll(Evaluator& evaluator, Identities& identities, std::span<const Interface> files);

} // namespace agrt::exchange
