#include <agrt/values/blocks.hpp>

#include <new>

namespace agrt {

namespace {

/// Below this, rounding up to a huge page would waste more than it saves.
constexpr std::size_t smallestHugeBlock = hugePage / 2;
constexpr std::size_t bytesInSmallPages = hugePage / 8;

std::byte* newBlock(std::size_t bytes, platform::Access access) {
    if (bytes < smallestHugeBlock) return static_cast<std::byte*>(::operator new(bytes));
    // Mapped by hand, because malloc would keep the padding and the freed blocks resident.
    return platform::mapPages(bytes, access);
}

} // namespace

void* allocateBlock(std::size_t bytes) { return newBlock(bytes, platform::Access::usable); }

void FreeBlock::operator()(void* block) const {
    size < smallestHugeBlock ? ::operator delete(block) : platform::unmapPages(block, size);
}

// A large one starts near the end of a page that is never whole, so a user who needs little has no huge page cleared.
Reservation::Reservation(std::size_t mostBytes)
    : lead_(mostBytes < smallestHugeBlock ? 0 : hugePage - bytesInSmallPages),
      block_(newBlock(lead_ + mostBytes, platform::Access::none), {lead_ + mostBytes}),
      committed_(lead_ == 0 ? mostBytes : 0) {}

void Reservation::grow(std::size_t bytes) {
    const std::size_t wanted = platform::inWholePages(lead_ + bytes) - lead_;
    if (lead_ + bytes > block_.get_deleter().size) throw std::bad_alloc();
    platform::makeUsable(start(), wanted);
    committed_ = wanted;
}

} // namespace agrt
