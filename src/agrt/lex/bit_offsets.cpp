#include <agrt/lex/bit_offsets.hpp>

#include <array>
#include <bit>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace agrt {
namespace {

alignas(16) constexpr auto offsetsInByte = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < 256; ++byte) {
        std::size_t count = 0;
        for (std::uint16_t bit = 0; bit < 8; ++bit)
            if ((byte >> bit & 1U) != 0) table[byte][count++] = bit;
    }
    return table;
}();

/// Each byte of the result counts the bits that are set in that byte of `word` and in those below it.
std::uint64_t runningCounts(std::uint64_t word) {
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    word -= word >> 1 & eachByte * 0x55;
    word = (word & eachByte * 0x33) + (word >> 2 & eachByte * 0x33);
    return ((word + (word >> 4)) & eachByte * 0x0F) * eachByte;
}

#ifdef __x86_64__
[[gnu::target("avx512bw,avx512vbmi2,popcnt")]] std::uint16_t*
listBitsByCompressing(std::span<const std::uint64_t> words, std::uint16_t first, std::uint16_t* out) {
    using Offsets = std::uint16_t __attribute__((vector_size(64)));
    Offsets offsets{};
    for (std::uint16_t i = 0; i < 32; ++i) offsets[i] = first + i;
    for (const std::uint64_t word : words) {
        for (const auto bits : std::bit_cast<std::array<std::uint32_t, 2>>(word)) {
            // The form that pads with zeros would, on AMD's processors, wait for the step before.
            _mm512_storeu_si512(out, _mm512_mask_compress_epi16(__m512i(offsets), bits, __m512i(offsets)));
            out += std::popcount(bits);
            offsets += 32;
        }
    }
    return out;
}
#endif

} // namespace

std::uint16_t* listBitsByTable(std::span<const std::uint64_t> words, std::uint16_t first, std::uint16_t* out) {
    using Offsets = std::uint16_t __attribute__((vector_size(16)));
    Offsets base = Offsets{} + first;
    for (const std::uint64_t word : words) {
        // With all eight counts known at once, no store waits for the one before it.
        const std::uint64_t counts = runningCounts(word);
#pragma GCC unroll 8
        for (unsigned shift = 0; shift < 64; shift += 8) {
            const Offsets chosen = std::bit_cast<Offsets>(offsetsInByte[word >> shift & 0xFF]) + base;
            std::memcpy(out + (counts << 8 >> shift & 0xFF), &chosen, sizeof chosen);
            base += 8;
        }
        out += counts >> 56;
    }
    return out;
}

std::uint16_t* listBits(std::span<const std::uint64_t> words, std::uint16_t first, std::uint16_t* out) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vbmi2")) return listBitsByCompressing(words, first, out);
#endif
    return listBitsByTable(words, first, out);
}

} // namespace agrt
