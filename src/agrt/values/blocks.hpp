#pragma once

// Memory for what grows with the program. A large block gets huge pages where the system has them: with ordinary ones,
// faults and misses in the TLB cost a tenth of the time on a large program.

#include <agrt/platform/memory.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace agrt {

using platform::hugePage;

void* allocateBlock(std::size_t bytes);

struct FreeBlock {
    std::size_t size;
    void operator()(void* block) const;
};
using Block = std::unique_ptr<std::byte, FreeBlock>;

/// A block that grows in place, up to a size that is known at the start. Only what is committed counts as memory.
class Reservation {
public:
    explicit Reservation(std::size_t mostBytes);

    [[nodiscard]] std::byte* start() const { return start_; }
    /// Makes the first so many bytes usable.
    void commit(std::size_t bytes) {
        if (bytes > committed_) grow(bytes);
    }

private:
    void grow(std::size_t bytes);

    std::unique_ptr<std::byte[]> small_;
    Block large_{nullptr, {0}};
    std::byte* start_ = nullptr;
    std::size_t committed_ = 0;
};

template <class T>
struct BlockAllocator {
    using value_type = T;

    BlockAllocator() = default;
    template <class Other>
    BlockAllocator(const BlockAllocator<Other>&) {} // NOLINT(google-explicit-constructor)

    T* allocate(std::size_t count) { return static_cast<T*>(allocateBlock(count * sizeof(T))); }
    void deallocate(T* items, std::size_t count) { FreeBlock{count * sizeof(T)}(items); }
    friend bool operator==(BlockAllocator, BlockAllocator) = default;
};

template <class T>
using LargeVector = std::vector<T, BlockAllocator<T>>;

/// Unlike `reserve`, this never has all the items in memory twice.
template <class T>
void doubleCapacity(LargeVector<T>& items) {
    static_assert(std::is_trivial_v<T> && hugePage % sizeof(T) == 0);
    constexpr std::size_t itemsInPage = hugePage / sizeof(T);
    LargeVector<T> larger;
    larger.reserve(2 * items.capacity());
    for (T* page = items.data(); items.size() - larger.size() >= itemsInPage; page += itemsInPage) {
        larger.insert(larger.end(), page, page + itemsInPage);
        platform::discardPage(page);
    }
    larger.insert(larger.end(), items.data() + larger.size(), items.data() + items.size());
    items = std::move(larger);
}

} // namespace agrt
