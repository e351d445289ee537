#include "tests/support/paths.hpp"

namespace support {

std::string sourcePath(const std::string& relative) { return AG_SOURCE_DIR "/" + relative; }
std::string buildPath(const std::string& relative) { return AG_BINARY_DIR "/" + relative; }

} // namespace support
