#include "tests/src/x3/fixture.hpp"

namespace agrt {
namespace {

TEST_F(X3, NothingMatchesTheEmptyText) {
    EXPECT_EQ(parse(nothing, ""), "|0");
    EXPECT_EQ(parse(nothing, "a"), "|0");
}

TEST_F(X3, TokenTakesOneOfItsKindsOrSaysWhatItWanted) {
    EXPECT_EQ(parse(t<'a', 'b'>, "ba"), "|1");
    EXPECT_EQ(parse(t<'a', 'b'>, ""), "!0");
    EXPECT_EQ(parse(t<'c'> >> t<'a', 'b'>, "cc"), "!1");
    ASSERT_EQ(c.input.failure.count, 2);
    EXPECT_EQ(c.input.failure.expected[1].cheapest, kindOf('b'));
}

TEST_F(X3, SeenTokenTrustsTheDecisionBeforeIt) { EXPECT_EQ(parse(seenToken<kindOf('a')>, "b"), "|1"); }

TEST_F(X3, NamedTokenIsKeptAndHandedOnExceptInASkim) {
    constexpr auto after = [](TestChecker& c, TestFrame& frame, NodeRef node) {
        c.log += std::to_string(tokenOf(frame.kept).name) + '@' + std::to_string(node.span().begin);
    };
    const auto parser = framed(t<'a'> >> namedToken<&TestFrame::kept, after, kindOf('b')>);
    EXPECT_EQ(parse(parser, "ab"), "103@1|2");
    EXPECT_EQ(parse(parser, "aa"), "!1");
    skims = true;
    EXPECT_EQ(parse(parser, "ab"), "|2");
}

} // namespace
} // namespace agrt
