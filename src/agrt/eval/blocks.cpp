#include <agrt/eval/blocks.hpp>

#include <cstdint>
#include <new>
#include <sys/mman.h>

namespace agrt {

namespace {

/// Below this, rounding up to a huge page would waste more than it saves.
constexpr std::size_t smallestHugeBlock = hugePage / 2;
constexpr std::size_t bytesInSmallPages = hugePage / 8;
constexpr int usable = PROT_READ | PROT_WRITE;

constexpr std::size_t inWholePages(std::size_t bytes) { return (bytes + hugePage - 1) / hugePage * hugePage; }

std::byte* newBlock(std::size_t bytes, int access) {
    if (bytes < smallestHugeBlock) return static_cast<std::byte*>(::operator new(bytes));
    // Mapped by hand, because malloc would keep the padding and the freed blocks resident.
    const std::size_t size = inWholePages(bytes);
    void* const mapping = mmap(nullptr, size + hugePage, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(mapping);
    const std::size_t lead = inWholePages(address) - address;
    std::byte* const block = static_cast<std::byte*>(mapping) + lead;
    if (lead != 0) munmap(mapping, lead);
    munmap(block + size, hugePage - lead);
#ifdef MADV_HUGEPAGE
    madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

} // namespace

void* allocateBlock(std::size_t bytes) { return newBlock(bytes, usable); }

void FreeBlock::operator()(void* block) const {
    size < smallestHugeBlock ? ::operator delete(block) : void(munmap(block, inWholePages(size)));
}

void discardPage(void* page) { madvise(page, hugePage, MADV_DONTNEED); }

// A large one starts near the end of a page that is never whole, so a user who needs little has no huge page cleared.
Reservation::Reservation(std::size_t mostBytes)
    : lead_(mostBytes < smallestHugeBlock ? 0 : hugePage - bytesInSmallPages),
      block_(newBlock(lead_ + mostBytes, PROT_NONE), {lead_ + mostBytes}), committed_(lead_ == 0 ? mostBytes : 0) {}

void Reservation::grow(std::size_t bytes) {
    const std::size_t wanted = inWholePages(lead_ + bytes) - lead_;
    if (lead_ + bytes > block_.get_deleter().size || mprotect(start(), wanted, usable) != 0) throw std::bad_alloc();
    committed_ = wanted;
}

} // namespace agrt
