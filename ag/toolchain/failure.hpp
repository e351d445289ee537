#pragma once

#include <stdexcept>

namespace ag {

/// Something outside the spec went wrong: the cache cannot be used, or the C++ compiler cannot run or failed.
struct ToolchainFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace ag
