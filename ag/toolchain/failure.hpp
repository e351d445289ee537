#pragma once

#include <stdexcept>

namespace ag {

/// Something outside the spec went wrong, such as the C++ compiler.
struct ToolchainFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct CannotStart : ToolchainFailure {
    using ToolchainFailure::ToolchainFailure;
};

} // namespace ag
