#pragma once

#include <string>
#include <string_view>

namespace agrt {

/// A `file:` URI for an absolute path, and a relative reference otherwise.
std::string uriOf(std::string_view path);

/// The path of a local `file:` URI. Any other URI is given back as it is.
std::string pathOf(std::string_view uri);

} // namespace agrt
