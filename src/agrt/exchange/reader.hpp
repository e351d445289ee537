#pragma once

#include <agrt/exchange/identities.hpp>
#include <agrt/host/interface.hpp>
#include <agrt/values/language.hpp>

namespace agrt::exchange {

/// Declares the top-level entries of the files in the root scope. Whatever the bytes, it either makes only values that
/// are of their sorts or throws BadInterface.
void importAll(Check& check, Identities& identities, std::span<const Interface> files);

} // namespace agrt::exchange
