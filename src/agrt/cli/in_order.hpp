#pragma once

#include <cstddef>
#include <functional>

namespace agrt {

/// The part of a task that must run in order, such as printing.
using Sequel = std::function<void()>;

/// Runs the tasks 0 to count - 1 on up to `jobs` threads (0 is one for each processor), and their sequels one at a time
/// in that order. An exception comes out in its task's turn, and no later sequel runs.
void runInOrder(std::size_t count, unsigned jobs, const std::function<Sequel(std::size_t)>& task);

} // namespace agrt
