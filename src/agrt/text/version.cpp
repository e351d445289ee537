#include <agrt/text/version.hpp>

namespace agrt {

std::string_view version() { return AG_VERSION; }

} // namespace agrt
