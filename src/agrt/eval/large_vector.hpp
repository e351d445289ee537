#pragma once

#include <cstddef>
#include <vector>

namespace agrt {

/// A large block gets huge pages where the system has them: with ordinary ones, faults and misses in the TLB cost a
/// tenth of the time on a large program.
void* allocateBlock(std::size_t bytes);
void freeBlock(void* block, std::size_t bytes);

template <class T>
struct BlockAllocator {
    using value_type = T;

    BlockAllocator() = default;
    template <class Other>
    BlockAllocator(const BlockAllocator<Other>&) {} // NOLINT(google-explicit-constructor)

    T* allocate(std::size_t count) { return static_cast<T*>(allocateBlock(count * sizeof(T))); }
    void deallocate(T* items, std::size_t count) { freeBlock(items, count * sizeof(T)); }
    friend bool operator==(BlockAllocator, BlockAllocator) = default;
};

/// For a table that grows with the program.
template <class T>
using LargeVector = std::vector<T, BlockAllocator<T>>;

} // namespace agrt
