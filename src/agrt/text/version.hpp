#pragma once

#include <string_view>

namespace agrt {

/// The version of ag, such as "1.2.3".
std::string_view version();

} // namespace agrt
