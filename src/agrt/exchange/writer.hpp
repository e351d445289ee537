#pragma once

#include <agrt/exchange/identities.hpp>
#include <agrt/values/language.hpp>

#include <string>

namespace agrt::exchange {

/// The bytes of the interface of the program that has just been checked. Reports a declaration that cannot be in one.
std::string exportProgram(Check& check, const Identities& identities, const std::string& name);

} // namespace agrt::exchange
