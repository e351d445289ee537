#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace agrt {

/// Searches for a few bytes, a vector at a time.
class StopBytes {
public:
    /// Enough for the inside of a comment or a string.
    static constexpr std::size_t capacity = 4;

    /// From one to `capacity` bytes.
    explicit StopBytes(std::string_view bytes) {
        for (std::size_t i = 0; i < capacity; ++i) stops_[i] += static_cast<signed char>(bytes[i % bytes.size()]);
    }

    /// The first offset from `position` on that holds one of them, or else the size of the text.
    [[nodiscard]] std::size_t find(std::string_view text, std::size_t position) const {
        static_assert(std::endian::native == std::endian::little);
        for (Vector chunk; position + sizeof chunk <= text.size(); position += sizeof chunk) {
            std::memcpy(&chunk, text.data() + position, sizeof chunk);
            const auto hits = (chunk == stops_[0]) | (chunk == stops_[1]) | (chunk == stops_[2]) | (chunk == stops_[3]);
            const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(hits);
            if ((low | high) != 0)
                return position + (std::countr_zero(low) + (low != 0 ? 0 : std::countr_zero(high))) / 8;
        }
        const auto isStop = [&](const Vector& stop) { return stop[0] == static_cast<signed char>(text[position]); };
        while (position < text.size() && std::ranges::none_of(stops_, isStop)) ++position;
        return position;
    }

private:
    using Vector = signed char __attribute__((vector_size(16)));

    std::array<Vector, capacity> stops_{};
};

} // namespace agrt
