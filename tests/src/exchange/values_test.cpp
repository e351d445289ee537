#include "values.hpp"

#include "tests/src/exchange/tool.hpp"

namespace agrt {
namespace {

const Tool values{values_checker::language()};

TEST(ExchangedValues, ComeBackWhole) {
    const Imports imports{values.exported("a", "var xy -3")};
    EXPECT_EQ(values.messages("has xy -3 -55340232221128654848", imports), "");
    EXPECT_NE(values.messages("has xy -3 0", imports).find("it is -55340232221128654848"), std::string::npos);
}

TEST(ExchangedValues, AreOpenToTheHost) {
    const Result result = check(values.language, Source("a", "var x 1 has x 1"), {.tree = true});
    const Symbol x = result.tree().symbolsAt(4).front();
    EXPECT_EQ(x["size"].part("low").integer(), 1);
    EXPECT_EQ(x["size"].text(), "(1, 18446744073709551616)");
    EXPECT_THROW(void(x["size"].part("high").items().at(0).integer()), std::out_of_range);
    EXPECT_EQ(x["tags"].items().at(0).text(), "a");
    EXPECT_EQ(x["type"].text(), "box({u: (unique, [1]), x: (unique, [])})");
    EXPECT_EQ(x["reads"].integer(), 1);
}

} // namespace
} // namespace agrt
