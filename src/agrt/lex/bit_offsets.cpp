#include <agrt/lex/bit_offsets.hpp>

#include <array>
#include <bit>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace agrt {
namespace {

struct BitsOfBytes {
    alignas(16) std::array<std::array<std::uint16_t, 8>, 256> offsets{};
    std::array<std::uint8_t, 256> counts{};
};

constexpr BitsOfBytes bitsOfBytes = [] {
    BitsOfBytes table;
    for (unsigned byte = 0; byte < 256; ++byte)
        for (std::uint16_t bit = 0; bit < 8; ++bit)
            if ((byte >> bit & 1U) != 0) table.offsets[byte][table.counts[byte]++] = bit;
    return table;
}();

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
#pragma GCC unroll 8
    for (const std::byte each : std::as_bytes(words)) {
        const auto byte = static_cast<std::size_t>(each);
        const Offsets chosen = std::bit_cast<Offsets>(bitsOfBytes.offsets[byte]) + base;
        std::memcpy(out, &chosen, sizeof chosen);
        out += bitsOfBytes.counts[byte];
        base += 8;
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
