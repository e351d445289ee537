// The views of all shipped specs compile, side by side.
#include "shipped_views.hpp"

#include <gtest/gtest.h>

namespace {

TEST(ShippedViews, RefuseTheResultOfAnotherChecker) {
    const auto result =
        agrt::check(crux_checker::language(), agrt::Source("x", "func main() : void {}"), {.tree = true});
    EXPECT_EQ(crux_views::root(result).text(), "func main() : void {}");
    EXPECT_THROW(tiger_views::root(result), std::invalid_argument);
}

} // namespace
