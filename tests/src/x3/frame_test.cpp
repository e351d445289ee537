#include "tests/src/x3/fixture.hpp"

namespace agrt {
namespace {

constexpr auto logEnd = [](TestChecker& c, TestFrame& frame) { c.log += std::to_string(frame.self.span().end); };

TEST_F(X3, AnActionRunsAfterAMatchButNotInASkim) {
    const auto parser = framed(t<'a'>[logs<'1'>] >> t<'b'>[logs<'2'>]);
    EXPECT_EQ(parse(parser, "ab"), "12|2");
    EXPECT_EQ(parse(parser, "ac"), "1!1");
    skims = true;
    EXPECT_EQ(parse(parser, "ab"), "|2");
}

TEST_F(X3, EachKindOfActionEndsTheSpanInItsOwnWay) {
    EXPECT_EQ(parse(framed(nothing[actEarly<logEnd>] >> t<'a'>[actEarly<logEnd>]), "a"), "01|1");
    EXPECT_EQ(parse(framed(t<'a'>[act<logEnd>] >> t<'b'>[prepare<logEnd>] >> t<'c'>[act<logEnd>]), "abc"), "113|3");
}

struct FrameWithLists : TestFrame {
    [[maybe_unused]] static constexpr bool releasesLists = true;
};

TEST_F(X3, OnlyAFrameThatSaysSoReleasesItsLists) {
    const auto allocating = t<'a'>[act<[](TestChecker& c, auto&) { c.scratch.allocate(8); }>] >> t<'b'>;
    c.scratch.allocate(8);
    const Arena::Mark before = c.scratch.mark();
    EXPECT_EQ(parse(frame<FrameWithLists>(allocating), "ab"), "|2");
    EXPECT_EQ(parse(frame<FrameWithLists>(allocating), "a"), "!1");
    EXPECT_EQ(c.scratch.mark(), before);
    parse(framed(allocating), "ab");
    EXPECT_NE(c.scratch.mark(), before);
}

} // namespace
} // namespace agrt
