#include "tests/support/bare_check.hpp"

#include <gtest/gtest.h>

namespace agrt {
namespace {

using support::BareCheck, support::boolType, support::intType;

TEST(TypeTable, AStructuralTypeIsStoredOnce) {
    BareCheck c;
    const Type first = c.pair(intType, c.pair(boolType, intType));
    const std::size_t size = c.types.size();
    EXPECT_EQ(c.pair(intType, c.pair(boolType, intType)).bits, first.bits);
    EXPECT_EQ(c.types.size(), size);
    EXPECT_NE(c.pair(intType, boolType).bits, c.pair(boolType, intType).bits);
    EXPECT_EQ(c.types.part(first, 0), intType.bits);
}

TEST(TypeTable, FindsEachTypeAgainAfterItHasGrown) {
    BareCheck c;
    std::vector<Type> tower{intType};
    for (int level = 0; level < 5000; ++level) tower.push_back(c.pair(tower.back(), boolType));
    for (std::size_t level = 1; level < tower.size(); ++level)
        ASSERT_EQ(c.pair(tower[level - 1], boolType).bits, tower[level].bits);
}

TEST(TypeTable, ANominalTypeIsNewEachTimeAndKnowsItsPlace) {
    BareCheck c;
    const Type first = c.types.make(BareCheck::recordType, {}, {3, 5});
    EXPECT_NE(c.types.make(BareCheck::recordType, {}, {3, 5}).bits, first.bits);
    EXPECT_EQ(c.types.placeOf(first, {7, 8}), (Span{3, 5}));
    EXPECT_EQ(c.types.placeOf(intType, {7, 8}), (Span{7, 8}));
    c.types.forgetPlaces();
    EXPECT_EQ(c.types.placeOf(first, {7, 8}), (Span{7, 8}));
}

TEST(TypeTable, RefusesToGrowPastItsLimit) {
    const BareCheck c;
    TypeTable small(c.language, mebibyte);
    const auto fill = [&] {
        for (std::size_t count = 0; count <= mebibyte / sizeof(Word); ++count)
            small.make(BareCheck::recordType, {}, {});
    };
    EXPECT_THROW(fill(), LimitExceeded);
}

} // namespace
} // namespace agrt
