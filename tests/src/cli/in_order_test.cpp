#include <agrt/cli/in_order.hpp>

#include <gtest/gtest.h>

#include <numeric>

namespace agrt {
namespace {

TEST(InOrder, RunsTheSequelsInOrder) {
    std::vector<std::size_t> expected(5000);
    std::iota(expected.begin(), expected.end(), 0);
    for (const unsigned jobs : {0, 1, 8}) {
        std::vector<std::size_t> order;
        runInOrder(expected.size(), jobs,
                   [&](std::size_t index) { return [&order, index] { order.push_back(index); }; });
        EXPECT_EQ(order, expected);
    }
}

TEST(InOrder, StopsAtAnException) {
    std::size_t sequels = 0;
    const auto task = [&](std::size_t index) -> Sequel {
        if (index == 100) throw std::range_error("no");
        return [&] { ++sequels; };
    };
    EXPECT_THROW(runInOrder(1000, 0, task), std::range_error);
    EXPECT_EQ(sequels, 100U);
}

} // namespace
} // namespace agrt
