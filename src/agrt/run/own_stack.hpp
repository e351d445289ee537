#pragma once

#include <functional>

namespace agrt {

/// Runs the job on a thread that has at least that much stack, waits for it and passes on what it throws.
void runOnOwnStack(std::size_t bytes, const std::function<void()>& job);

} // namespace agrt
