#pragma once

#include <agrt/lex/lexicon.hpp>

#include <array>
#include <bit>
#include <cstring>

namespace agrt {

/// The state of a Lexicon's DFA after each byte of a block of text.
///
/// One walk through a DFA waits for a load at every byte. So the block is cut into lanes that are walked side by side
/// from a guessed state. Each lane is then walked again from its true state until the two walks agree, which is
/// usually within a token.
///
/// Each state follows from the one before it, unless that one is `stuck`.
class StateTrace {
public:
    static constexpr std::uint32_t laneCount = 8;
    static constexpr std::uint32_t laneSize = 512;
    static constexpr std::uint32_t blockSize = laneCount * laneSize;
    static constexpr std::uint32_t maskSize = 64;

    explicit StateTrace(const Lexicon& lexicon);

    /// Traces at most blockSize bytes.
    void run(std::string_view block, LexState incoming);
    /// Traces the rest of the block again, with a match beginning at `offset`.
    void restart(std::uint32_t offset);

    /// Index -1 is the incoming state.
    [[nodiscard]] const LexState* states() const { return storage_.data() + lead; }
    /// A bit for each of the maskSize bytes from `offset` that begins a match or is stuck. The offset may lie
    /// up to maskSize past the end of the block.
    [[nodiscard]] std::uint64_t boundaries(std::uint32_t offset) const;

private:
    /// Room for the incoming state that keeps the others aligned.
    static constexpr std::uint32_t lead = 8;

    LexState* writableStates() { return storage_.data() + lead; }
    void walkLanes(LexState guess);
    void repair(std::uint32_t offset);

    std::array<const LexState*, 256> columns_;
    alignas(16) std::array<LexState, lead + blockSize + 2 * maskSize> storage_{};
    const unsigned char* bytes_ = nullptr;
    std::uint32_t size_ = 0;
    LexState firstEntry_;
    LexState stuck_;
};

inline std::uint64_t StateTrace::boundaries(std::uint32_t offset) const {
    // Signed, because that is the comparison that SSE2 has.
    using Vector = std::int16_t __attribute__((vector_size(16)));
    constexpr Vector lowBits{1, 2, 4, 8, 16, 32, 64, 128};
    const Vector lastInside = Vector{} + static_cast<std::int16_t>(firstEntry_ - 1);
    const auto bitsOfSixteen = [&](std::uint32_t index) {
        Vector low, high;
        std::memcpy(&low, states() + offset + index, sizeof low);
        std::memcpy(&high, states() + offset + index + 8, sizeof high);
        return ((low > lastInside) & lowBits) | ((high > lastInside) & (lowBits << 8));
    };
    // Three rounds leave the union of the elements of each of the four vectors in one element.
    const auto merge = [](Vector a, Vector b) {
        return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11) |
               __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
    };
    const Vector halves =
        merge(merge(bitsOfSixteen(0), bitsOfSixteen(32)), merge(bitsOfSixteen(16), bitsOfSixteen(48)));
    static_assert(std::endian::native == std::endian::little);
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(halves);
    return words[0] | words[1];
}

} // namespace agrt
