#include <agrt/platform/memory.hpp>

#include <sys/mman.h>

#include <cstdint>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace agrt::platform {

std::byte* mapPages(std::size_t bytes, Access access) {
    const std::size_t size = inWholePages(bytes);
    const int protection = access == Access::usable ? PROT_READ | PROT_WRITE : PROT_NONE;
    void* const mapping = ::mmap(nullptr, size + hugePage, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(mapping);
    const std::size_t lead = inWholePages(address) - address;
    std::byte* const block = static_cast<std::byte*>(mapping) + lead;
    if (lead != 0) ::munmap(mapping, lead);
    ::munmap(block + size, hugePage - lead);
#ifdef MADV_HUGEPAGE
    ::madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

void unmapPages(void* start, std::size_t bytes) { ::munmap(start, inWholePages(bytes)); }

void makeUsable(void* start, std::size_t bytes) {
    if (::mprotect(start, bytes, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
}

void discardPage([[maybe_unused]] void* page) {
#ifdef MADV_DONTNEED
    ::madvise(page, hugePage, MADV_DONTNEED);
#endif
}

void keepFreedMemory() {
#ifdef __GLIBC__
    constexpr int keptBytes = 32 << 20;
    ::mallopt(M_MMAP_THRESHOLD, keptBytes);
    ::mallopt(M_TRIM_THRESHOLD, 2 * keptBytes);
#endif
}

} // namespace agrt::platform
