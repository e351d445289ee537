#include <agrt/eval/list.hpp>

#include <gtest/gtest.h>

namespace {

using namespace agrt;

TEST(Bool, FalseAndTrueDecideInEitherOrderDespiteAnError) {
    const Bool error{};
    EXPECT_TRUE(both(no, error).isFalse() && both(error, no).isFalse() && both(yes, no).isFalse());
    EXPECT_TRUE(either(yes, error).isTrue() && either(error, yes).isTrue() && either(no, yes).isTrue());
    EXPECT_TRUE(both(yes, error).isError() && either(no, error).isError() && negation(error).isError());
    EXPECT_TRUE(both(yes, yes).isTrue() && either(no, no).isFalse());
    EXPECT_TRUE(negation(yes).isFalse() && negation(no).isTrue());
}

TEST(Int, TheExtremesAreOrdinaryValues) {
    for (const std::int64_t value : {Int::largest, -Int::largest, std::int64_t{0}}) {
        EXPECT_EQ(Int::of(value).value(), value);
        EXPECT_TRUE(Option<Int>::some(Int::of(value)).isSome().isTrue());
        EXPECT_NE(Int::of(value).bits, pendingWord);
    }
}

TEST(Arena, ReusesWhatWasReleasedEvenAcrossChunks) {
    Arena arena;
    const Arena::Mark mark = arena.mark();
    void* const first = arena.allocate(8);
    for (int i = 0; i < 100; ++i) arena.allocate(40'000);
    arena.release(mark);
    EXPECT_EQ(arena.allocate(8), first);
}

TEST(Arena, KeepsWhatIsProtected) {
    Arena arena;
    const Arena::Mark mark = arena.mark();
    arena.allocate(100'000);
    arena.protect();
    const Arena::Mark kept = arena.mark();
    arena.allocate(1'000'000);
    arena.release(mark);
    EXPECT_EQ(arena.mark(), kept);
    arena.unprotect();
    arena.release(mark);
    EXPECT_EQ(arena.mark(), mark);
}

TEST(List, KeepsItsItemsAsItGrows) {
    Arena arena;
    auto list = List<Int>::empty();
    for (int i = 0; i < 1000; ++i) list.append(arena) = Int::of(i);
    ASSERT_EQ(list.size(), 1000U);
    for (std::uint32_t i = 0; i < list.size(); ++i) EXPECT_EQ(list[i].value(), i);
    EXPECT_EQ(List<Int>::empty().size(), 0U);
}

} // namespace
