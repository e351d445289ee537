#pragma once

#include <string>

namespace support {

/// A path in the checkout, such as "spec/stmt.ag".
std::string sourcePath(const std::string& relative);
/// A path in the build folder, such as "bin/agc".
std::string buildPath(const std::string& relative);

} // namespace support
