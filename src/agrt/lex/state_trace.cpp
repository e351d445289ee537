#include <agrt/lex/state_trace.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace agrt {

StateTrace::StateTrace(const Lexicon& lexicon) : firstEntry_(lexicon.firstEntry), stuck_(lexicon.stuck()) {
    for (std::size_t byte = 0; byte < columns_.size(); ++byte) columns_[byte] = lexicon.column(byte);
}

void StateTrace::run(std::string_view block, LexState incoming) {
    bytes_ = reinterpret_cast<const unsigned char*>(block.data());
    size_ = block.size();
    LexState* const states = writableStates();
    states[-1] = incoming;
    if (size_ == blockSize) {
        // A block that begins inside a comment is likely to be mostly comment.
        walkLanes(incoming);
        for (std::uint32_t offset = laneSize; offset < blockSize; offset += laneSize) repair(offset);
        return;
    }
    for (std::uint32_t i = 0; i < size_; ++i) states[i] = incoming = columns_[bytes_[i]][incoming];
    std::fill_n(states + size_, maskSize, 0);
}

void StateTrace::restart(std::uint32_t offset) {
    (writableStates() + offset)[-1] = stuck_;
    repair(offset);
}

void StateTrace::walkLanes(LexState guess) {
    std::array<std::size_t, laneCount> current;
    current.fill(guess);
    const unsigned char* const bytes = bytes_;
    LexState* const states = writableStates();
    for (std::size_t i = 0; i < laneSize; ++i) {
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            current[lane] = columns_[bytes[lane * laneSize + i]][current[lane]];
            states[lane * laneSize + i] = static_cast<LexState>(current[lane]);
        }
    }
}

void StateTrace::repair(std::uint32_t offset) {
    LexState* const states = writableStates();
    LexState state = (states + offset)[-1];
    for (std::size_t i = offset; i < size_; ++i) {
        state = columns_[bytes_[i]][state];
        if (states[i] == state) return;
        states[i] = state;
        if (state == stuck_) return;
    }
}

std::uint64_t StateTrace::boundaries(std::uint32_t offset) const {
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
