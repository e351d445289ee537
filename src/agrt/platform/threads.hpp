#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>

namespace agrt::platform {

/// The bytes of stack that the caller has left; 0 if that cannot be known, as on a fibre.
std::size_t stackLeft();

/// Runs the job on a thread with that much stack, waits for it and passes on what it throws. False if none can start.
bool runOnThread(std::size_t stackBytes, const std::function<void()>& job);

/// Those that this process may use, which in a container are fewer than the machine has.
unsigned processorCount();

/// The processors' worth of time that the process's control groups allow, rounded up. `root` holds proc and sys.
std::optional<unsigned> processorQuota(const std::filesystem::path& root);

} // namespace agrt::platform
