#include <agrt/lex/bit_offsets.hpp>

#include <gtest/gtest.h>

#include <random>

namespace agrt {
namespace {

TEST(BitOffsets, AreListedInOrderEitherWay) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 200; ++round) {
        std::vector<std::uint64_t> words(random() % 65);
        for (std::uint64_t& word : words) {
            const std::uint64_t dense = random();
            const std::uint64_t sparse = dense & random();
            word = std::array<std::uint64_t, 4>{0, ~std::uint64_t{0}, dense, sparse}[random() % 4];
        }
        const auto first = static_cast<std::uint16_t>(random() % 4096);
        std::vector<std::uint16_t> expected;
        for (std::size_t bit = 0; bit < 64 * words.size(); ++bit)
            if ((words[bit / 64] >> bit % 64 & 1U) != 0) expected.push_back(static_cast<std::uint16_t>(first + bit));

        for (const auto list : {listBits, listBitsByTable}) {
            std::vector<std::uint16_t> offsets(expected.size() + spareOffsets);
            offsets.resize(list(words, first, offsets.data()) - offsets.data());
            EXPECT_EQ(offsets, expected) << round;
        }
    }
}

} // namespace
} // namespace agrt
