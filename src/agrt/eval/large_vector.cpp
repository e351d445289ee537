#include <agrt/eval/large_vector.hpp>

#include <cstdint>
#include <new>
#include <sys/mman.h>

namespace agrt {

namespace {

constexpr std::size_t hugePage = std::size_t{2} << 20U;
/// Below this, rounding up to a huge page would waste more than it saves.
constexpr std::size_t smallestHugeBlock = hugePage / 2;

constexpr std::size_t inWholePages(std::size_t bytes) { return (bytes + hugePage - 1) / hugePage * hugePage; }

} // namespace

void* allocateBlock(std::size_t bytes) {
    if (bytes < smallestHugeBlock) return ::operator new(bytes);
    // Mapped by hand, because malloc would keep the padding and the freed blocks resident.
    const std::size_t size = inWholePages(bytes);
    void* const mapping = mmap(nullptr, size + hugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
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

void freeBlock(void* block, std::size_t bytes) {
    bytes < smallestHugeBlock ? ::operator delete(block) : void(munmap(block, inWholePages(bytes)));
}

} // namespace agrt
