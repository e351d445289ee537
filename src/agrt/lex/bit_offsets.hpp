#pragma once

#include <cstdint>
#include <span>

namespace agrt {

/// A list of offsets needs room for this many more than there are bits.
inline constexpr std::size_t spareOffsets = 64;

/// Lists the offset of each set bit, counting from `first`, and gives the end of the list. The words {0b101, 0b1} give
/// 0, 2, 64. A loop over the bits would end at a point that the processor cannot predict, so there is none.
std::uint16_t* listBits(std::span<const std::uint64_t> words, std::uint16_t first, std::uint16_t* out);
/// The way that `listBits` takes on a processor without an instruction for it.
std::uint16_t* listBitsByTable(std::span<const std::uint64_t> words, std::uint16_t first, std::uint16_t* out);

} // namespace agrt
