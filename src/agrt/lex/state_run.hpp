#pragma once

#include <agrt/lex/lexicon.hpp>

#include <array>
#include <bit>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace agrt {

/// Consecutive states of a trace, compared all at once.
class StateRun {
public:
    static constexpr std::uint32_t size = 64;
    /// Comes before every state, because the comparisons are signed, as those of SSE2 are.
    static constexpr auto padding = static_cast<LexState>(-1);

    using Vector = std::int16_t __attribute__((vector_size(16)));
    /// The states from `first` on.
    struct Range {
        explicit Range(int first) : before(Vector{} + static_cast<std::int16_t>(first - 1)) {}
        Vector before;
    };

    explicit StateRun(const LexState* states) : states_(states) {}

    /// A bit for each state, set if it lies in the range.
    [[nodiscard]] std::uint64_t within(Range range) const {
        const auto sixteen = [&](int i) { return bitsOf(part(2 * i) > range.before, part(2 * i + 1) > range.before); };
        return sixteen(0) | sixteen(1) << 16 | sixteen(2) << 32 | sixteen(3) << 48;
    }

    [[nodiscard]] bool anyWithin(Range range) const {
        const auto max = [](Vector a, Vector b) { return a > b ? a : b; };
        const auto ofFour = [&](int i) { return max(max(part(i), part(i + 1)), max(part(i + 2), part(i + 3))); };
        const Vector found = max(ofFour(0), ofFour(4)) > range.before;
        return bitsOf(found, found) != 0;
    }

private:
    [[nodiscard]] Vector part(std::ptrdiff_t index) const {
        Vector states;
        std::memcpy(&states, states_ + 8 * index, sizeof states);
        return states;
    }

    /// A bit for each element of two comparisons.
    static std::uint64_t bitsOf(Vector low, Vector high) {
#ifdef __SSE2__
        return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(__m128i(low), __m128i(high))));
#else
        constexpr Vector bits{1, 2, 4, 8, 16, 32, 64, 128};
        const auto [first, second] = std::bit_cast<std::array<std::uint64_t, 2>>((low & bits) | (high & (bits << 8)));
        // The product's top quarter is the sum of all four.
        return (first | second) * 0x0001'0001'0001'0001 >> 48;
#endif
    }

    const LexState* states_;
};

} // namespace agrt
