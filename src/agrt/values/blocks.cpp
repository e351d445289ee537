#include <agrt/values/blocks.hpp>

#include <new>

namespace agrt {

namespace {

/// Most of a reservation is never used, and the heap can give the same memory to the next file without clearing it.
constexpr std::size_t smallestMappedReservation = 4 * hugePage;
constexpr std::size_t bytesInSmallPages = hugePage / 8;

} // namespace

// Mapped by hand, because malloc would keep the padding and the freed blocks resident.
void* allocateBlock(std::size_t bytes) {
    return bytes < hugePage ? ::operator new(bytes) : platform::mapPages(bytes, platform::Access::usable);
}

void FreeBlock::operator()(void* block) const {
    size < hugePage ? ::operator delete(block) : platform::unmapPages(block, size);
}

Reservation::Reservation(std::size_t mostBytes) {
    if (mostBytes < smallestMappedReservation) {
        small_ = std::make_unique_for_overwrite<std::byte[]>(committed_ = mostBytes);
        start_ = small_.get();
        return;
    }
    // It starts near the end of a page that is never whole, so a user who needs little has no huge page cleared.
    const std::size_t lead = hugePage - bytesInSmallPages;
    large_ = Block(platform::mapPages(lead + mostBytes, platform::Access::none), {lead + mostBytes});
    start_ = large_.get() + lead;
}

void Reservation::grow(std::size_t bytes) {
    const auto lead = static_cast<std::size_t>(large_ ? start_ - large_.get() : 0);
    if (!large_ || lead + bytes > large_.get_deleter().size) throw std::bad_alloc();
    const std::size_t wanted = platform::inWholePages(lead + bytes) - lead;
    platform::makeUsable(start(), wanted);
    committed_ = wanted;
}

} // namespace agrt
