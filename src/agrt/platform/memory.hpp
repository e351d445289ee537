#pragma once

#include <cstddef>

namespace agrt::platform {

inline constexpr std::size_t hugePage = std::size_t{2} << 20U;

constexpr std::size_t inWholePages(std::size_t bytes) { return (bytes + hugePage - 1) / hugePage * hugePage; }

enum class Access : bool { none, usable };

/// Whole huge pages, or ordinary ones where the system has no others. Throws std::bad_alloc.
std::byte* mapPages(std::size_t bytes, Access access);
void unmapPages(void* start, std::size_t bytes);
/// Throws std::bad_alloc.
void makeUsable(void* start, std::size_t bytes);
/// Gives back the memory of a huge page whose contents are done with.
void discardPage(void* page);

/// Has `malloc` keep what is freed. This changes the whole process, so only a program of ours may call it.
void keepFreedMemory();

} // namespace agrt::platform
