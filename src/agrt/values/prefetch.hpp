#pragma once

#include <agrt/values/value.hpp>

namespace agrt {

/// Starts to fetch so many cache lines. They need not exist.
inline void prefetchLines(const void* start, std::size_t lines) {
    constexpr std::size_t lineBytes = 64;
    for (std::size_t i = 0; i < lines; ++i) __builtin_prefetch(addressIn<char>(wordFor(start) + i * lineBytes));
}

} // namespace agrt
