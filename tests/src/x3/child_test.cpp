#include "tests/src/x3/pair_rule.hpp"

namespace agrt {
namespace {

TEST_F(X3, ChildParsesItsRuleBetweenTwoActions) {
    constexpr auto before = [](TestChecker& c, TestFrame&) { c.log += '>'; };
    const auto parser = framed(t<'c'> >> child<pairRule, Use{}, nullptr, logNode, before>);
    EXPECT_EQ(parse(parser, "cabc"), ">P1-3|3");
    EXPECT_EQ(parse(parser, "cac"), ">!2");
    EXPECT_EQ(parse(parser, "c"), ">!1");
    skims = true;
    EXPECT_EQ(parse(parser, "cab"), "|3");
}

TEST_F(X3, ChildIsKeptInTheFrameAndGetsItsLevel) {
    constexpr auto logLevel = [](TestChecker& c, TestFrame& frame) { c.log += std::to_string(frame.kept.words[1]); };
    EXPECT_EQ(parse(framed(child<pairRule, Use{.level = 7}, &TestFrame::kept>[act<logLevel>]), "ab"), "P7|2");
    constexpr Use operand{.level = Use::levelOfOperator};
    EXPECT_EQ(parse(framed(t<'*'> >> child<pairRule, operand, &TestFrame::kept>[act<logLevel>]), "*ab"), "P3|3");
}

TEST_F(X3, HandOverGoesOnInTheSameNode) {
    constexpr auto logSelf = [](TestChecker& c, TestFrame& frame) { logNode(c, frame, frame.self); };
    const auto parser = framed(t<'c'> >> handOver<pairRule>[prepare<logSelf>]);
    EXPECT_EQ(parse(parser, "cab"), "P0-3|3");
    EXPECT_EQ(parse(parser, "ca"), "!2");
}

} // namespace
} // namespace agrt
