#pragma once

#include <cstdlib>
#include <string_view>

namespace agrt {

/// Empty if it is not set.
inline std::string_view environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace agrt
