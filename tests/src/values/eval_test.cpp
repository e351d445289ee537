#include <agrt/values/limits.hpp>
#include <agrt/values/list.hpp>

#include <gtest/gtest.h>

#include <numeric>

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

TEST(Bool, TheShortFormsAgreeWhereTheLeftDoesNotDecide) {
    for (const Bool right : {no, yes, Bool{}}) {
        for (const Bool left : {yes, Bool{}}) EXPECT_EQ(andThen(left, right).bits, both(left, right).bits);
        for (const Bool left : {no, Bool{}}) EXPECT_EQ(orElse(left, right).bits, either(left, right).bits);
    }
}

TEST(Int, TheExtremesAreOrdinaryValues) {
    for (const std::int64_t value : {Int::largest, -Int::largest, std::int64_t{0}}) {
        EXPECT_EQ(Int::of(value).value(), value);
        EXPECT_TRUE(Option<Int>::some(Int::of(value)).isSome().isTrue());
        EXPECT_NE(Int::of(value).bits, pendingWord);
    }
}

TEST(Arena, ReusesWhatWasReleasedEvenAcrossChunks) {
    Arena arena(baseValueBytes);
    const Arena::Mark mark = arena.mark();
    void* const first = arena.allocate(8);
    for (int i = 0; i < 100; ++i) arena.allocate(40'000);
    arena.release(mark);
    EXPECT_EQ(arena.allocate(8), first);
}

TEST(Arena, KeepsWhatIsProtected) {
    Arena arena(baseValueBytes);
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

TEST(Arena, RefusesMoreThanItsLimit) {
    Arena arena(4 * mebibyte);
    arena.allocate(3 * mebibyte);
    EXPECT_THROW(arena.allocate(2 * mebibyte), LimitExceeded);
}

TEST(Limits, ALongProgramMayHoldMoreValues) {
    EXPECT_EQ(maxValueBytes(0), 512 * mebibyte);
    EXPECT_EQ(maxValueBytes(8 * mebibyte), 512 * mebibyte);
    EXPECT_EQ(maxValueBytes(8 * mebibyte + 1), 1024 * mebibyte);
    EXPECT_EQ(maxValueBytes(4096 * mebibyte), 16'384 * mebibyte);
}

TEST(LargeVector, KeepsItsItemsWhenItsCapacityDoubles) {
    for (const std::size_t size : {std::size_t{3}, 2 * hugePage / sizeof(Word) + 3}) {
        LargeVector<Word> words(size);
        std::iota(words.begin(), words.end(), 1);
        const LargeVector<Word> before = words;
        doubleCapacity(words);
        EXPECT_TRUE(words == before);
        EXPECT_EQ(words.capacity(), 2 * size);
    }
}

TEST(Reservation, GrowsInPlaceUpToItsSize) {
    for (const std::size_t size : {std::size_t{1000}, 9 * mebibyte}) {
        Reservation storage(size);
        storage.commit(1);
        std::byte* const first = storage.start();
        *first = std::byte{7};
        storage.commit(size);
        first[size - 1] = std::byte{8};
        EXPECT_EQ(*storage.start(), std::byte{7});
        EXPECT_THROW(storage.commit(2 * size), std::bad_alloc);
    }
}

TEST(List, KeepsItsItemsAsItGrows) {
    Arena arena(baseValueBytes);
    auto list = List<Int>::empty();
    for (int i = 0; i < 1000; ++i) list.append(arena) = Int::of(i);
    ASSERT_EQ(list.size(), 1000U);
    for (std::uint32_t i = 0; i < list.size(); ++i) EXPECT_EQ(list[i].value(), i);
    EXPECT_EQ(List<Int>::empty().size(), 0U);
}

} // namespace
