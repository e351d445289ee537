#pragma once

#include <functional>

namespace agrt {

/// How much stack a job may use, and whether a larger one is to be had.
struct StackGrant {
    std::size_t bytes;
    bool isLargest;
};

/// Runs the job on what the caller's stack can spare. If that is too little, or the job throws StackExhausted, it runs
/// anew on a thread with `ownStack` or, where no thread can start, on all that the caller has. Throws std::bad_alloc.
void runOnEnoughStack(const std::function<void(StackGrant)>& job);

} // namespace agrt
