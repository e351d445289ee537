#pragma once

#include <string>
#include <vector>

namespace ag {

/// Tells Make or Ninja that the targets depend on the inputs. Throws ToolchainFailure for a path that the format
/// cannot hold.
std::string depfile(const std::vector<std::string>& targets, const std::vector<std::string>& inputs);

} // namespace ag
