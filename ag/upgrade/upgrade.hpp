#pragma once

#include <agrt/host/interface.hpp>
#include <agrt/values/language.hpp>

#include <vector>

namespace ag::upgrade {

/// Gives those of the files that have an older format, in today's. Throws agrt::BadInterface if any file cannot be
/// used with the language.
std::vector<agrt::Interface> upgraded(const agrt::Language& language, std::span<const agrt::Interface> files);

} // namespace ag::upgrade
