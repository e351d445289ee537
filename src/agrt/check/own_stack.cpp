#include <agrt/check/own_stack.hpp>

#include <agrt/platform/memory.hpp>
#include <agrt/platform/threads.hpp>
#include <agrt/values/limits.hpp>

#include <new>

namespace agrt {

void runOnEnoughStack(const std::function<void(StackGrant)>& job) {
    // The guard checks only now and then, and throwing and the host's functions take some stack as well.
    constexpr std::size_t borrowedMargin = std::size_t{96} << 10U;
    constexpr std::size_t ownMargin = 2 * mebibyte;
    const std::size_t spare = std::max(platform::stackLeft(), borrowedMargin) - borrowedMargin;
    try {
        if (spare != 0) return job({std::min(spare, borrowedStack), false});
    } catch (const StackExhausted&) {
        // It starts again below.
    }
    if (platform::runOnThread(ownStack + ownMargin, [&] { job({ownStack, true}); })) return;
    if (spare == 0) throw std::bad_alloc();
    // If it was memory that the thread lacked, this throws. The caller's stack could then not grow either.
    platform::unmapPages(platform::mapPages(ownStack + ownMargin, platform::Access::usable), ownStack + ownMargin);
    job({std::min(spare, ownStack), true});
}

} // namespace agrt
