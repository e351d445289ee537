#pragma once

#include <agrt/api/language.hpp>
#include <agrt/exchange/identities.hpp>

#include <string>

namespace agrt::exchange {

/// The bytes of the interface of the program that has just been checked. Reports a declaration that cannot be in one.
std::string exportProgram(Evaluator& evaluator, const Identities& identities);

} // namespace agrt::exchange
