#include "tests/src/x3/pair_rule.hpp"

namespace agrt {
namespace {

TEST_F(X3, LaterSkimsAChildAndRunsNoneOfItsRules) {
    const auto parser = framed(t<'c'> >> later<pairRule, Use{}, logNode>);
    EXPECT_EQ(parse(parser, "cabc"), "1-3|3");
    EXPECT_EQ(parse(parser, "cac"), "!2");
}

/// A child is made of 'a' and 'b'.
constexpr BracketStep steps[]{BracketStep::end, BracketStep::end, {0, 0},           {0, 0},          BracketStep::end,
                              BracketStep::end, BracketStep::end, BracketStep::end, BracketStep::end};

TEST_F(X3, LaterCountsBracketsOverAChildWithoutParsingIt) {
    EXPECT_EQ(parse(framed(later<pairRule, Use{}, logNode, steps>), "bbac"), "0-3|3");
}

struct WaitingFrame : Deferred {
    Words<1> self;
    NodeRef pair;
};
constexpr auto parsePair = [](TestChecker& c, WaitingFrame& frame) {
    const std::array routines{routineOf<PairId>};
    const auto others = std::exchange(c.input.routines, routines);
    parseAgain(c, frame.pair);
    c.input.routines = others;
};
constexpr auto logStep = [](TestChecker& c, WaitingFrame&) { c.log += '0'; };
constexpr std::array<std::string_view, 2> stepNames{"log", "parse"};
constexpr FramePlan plan{
    runStep<TestChecker, WaitingFrame, logStep, parsePair>, Deferred::words + 2, 1, false, stepNames, {}, {}, {}};

TEST_F(X3, ADeferredFrameKeepsItsChildForAStepThatRunsAfterTheParse) {
    constexpr auto keep = [](TestChecker&, WaitingFrame& frame, NodeRef node) { frame.pair = node; };
    constexpr auto runSteps = [](TestChecker& c, WaitingFrame& frame, NodeRef) {
        for (const int step : {1, 0}) frame.plan->run(c, frame, step);
    };
    const auto parser = deferredFrame<WaitingFrame, plan, runSteps>(later<pairRule, Use{}, keep> >> t<'c'>[logs<'C'>]);
    EXPECT_EQ(parse(parser, "abc"), "CP0|3");
    EXPECT_EQ(parse(parser, "ab"), "!2");
    skims = true;
    EXPECT_EQ(parse(parser, "abc"), "|3");
}

} // namespace
} // namespace agrt
