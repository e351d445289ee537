#include "tests/src/x3/fixture.hpp"

namespace agrt {
namespace {

constexpr auto aOrBVerdicts = verdictsFor("ab", Decision::fail);
constexpr Decision aOrB = byOneToken(aOrBVerdicts);
constexpr auto whileAVerdicts = verdictsFor("a", 1);
constexpr Decision whileA = byOneToken(whileAVerdicts);
constexpr auto whileCommaVerdicts = verdictsFor(",", 1);
constexpr Decision whileComma = byOneToken(whileCommaVerdicts);

TEST_F(X3, ChooseTakesOneBranchAndNeverAnother) {
    const auto parser = framed(choose<aOrB>(t<'a'>[logs<'A'>] >> t<'c'>, t<'a', 'b'>[logs<'B'>]));
    EXPECT_EQ(parse(parser, "ac"), "A|2");
    EXPECT_EQ(parse(parser, "b"), "B|1");
    EXPECT_EQ(parse(parser, "ab"), "A!1");
    EXPECT_EQ(parse(parser, ""), "!0");
}

TEST_F(X3, ABranchPastTheLastIsEmpty) {
    EXPECT_EQ(parse(choose<whileA>(t<'a'>), "a"), "|1");
    EXPECT_EQ(parse(choose<whileA>(t<'a'>), "b"), "|0");
}

constexpr auto secondTokenVerdicts = [] {
    std::array<std::uint16_t, 2 * alphabet.size()> verdicts{};
    std::ranges::copy(verdictsFor("bc", Decision::fail),
                      std::ranges::fill_n(verdicts.begin(), alphabet.size(), Decision::fail));
    verdicts[kindOf('a')] = Decision::deeper | 1U;
    return verdicts;
}();
constexpr Decision bySecondToken{secondTokenVerdicts, alphabet.size(), false, true, {"", kindOf('a')}};

TEST_F(X3, ChooseLooksAheadWithoutTakingTokens) {
    const auto parser = framed(choose<bySecondToken>(t<'a'>[logs<'B'>] >> t<'b'>, t<'a'>[logs<'C'>] >> t<'c'>));
    EXPECT_EQ(parse(parser, "ab"), "B|2");
    EXPECT_EQ(parse(parser, "ac"), "C|2");
    EXPECT_EQ(parse(parser, "a"), "!0");
}

constexpr std::array<TokenKind, 1> onlyTheEnd{endOfFile};
constexpr std::array<Decision::Candidate, 2> bothBranches{{{0, false, onlyTheEnd}, {1, false, onlyTheEnd}}};
constexpr std::array<std::span<const Decision::Candidate>, 1> oneTrial{bothBranches};
constexpr auto trialVerdicts = verdictsFor("", Decision::trial);
constexpr Decision byTrial{trialVerdicts, alphabet.size(), true, true, {"", kindOf('a')}, oneTrial};

TEST_F(X3, ATrialRewindsAndRunsNoActionOfTheBranchThatLoses) {
    const auto parser =
        framed(choose<byTrial>(star<whileA>(t<'a'>[logs<'B'>]) >> t<'b'>, star<whileA>(t<'a'>[logs<'C'>]) >> t<'c'>));
    EXPECT_EQ(parse(parser, "aab"), "BB|3");
    EXPECT_EQ(parse(parser, "aac"), "CC|3");
    // If no other fits, the last branch is taken untried.
    EXPECT_EQ(parse(parser, "aa"), "CC!2");
}

TEST_F(X3, StarTakesWholeItemsAndGivesNothingBack) {
    const auto parser = star<whileA>(t<'a'> >> t<'b'>);
    EXPECT_EQ(parse(parser, ""), "|0");
    EXPECT_EQ(parse(parser, "ababc"), "|4");
    EXPECT_EQ(parse(parser, "abac"), "!3");
}

TEST_F(X3, PlusNeedsAnItemAtFirstAndAfterEachSeparator) {
    EXPECT_EQ(parse(plus<whileA>(t<'a'>), "aab"), "|2");
    const auto parser = plus<whileComma>(t<'a'>, t<','>);
    EXPECT_EQ(parse(parser, ""), "!0");
    EXPECT_EQ(parse(parser, "a,aa"), "|3");
    EXPECT_EQ(parse(parser, "a,"), "!2");
}

TEST_F(X3, LoopsTellRecoveryOfTheItemsThatCouldBeLeftOut) {
    std::vector<Iteration> iterations;
    c.input.iterations = &iterations;
    parse(plus<whileComma>(t<'a'>, t<','>) >> star<whileA>(t<'a'> >> t<'b'>), "a,aaba");
    std::string spans;
    for (const auto [first, end] : iterations) spans += std::to_string(first) + '-' + std::to_string(end) + ' ';
    EXPECT_EQ(spans, "1-3 3-5 ");
}

constexpr auto operatorVerdicts = verdictsFor("+*<", 3);
constexpr Decision operators = byOneToken(operatorVerdicts);

TEST_F(X3, ClimbTakesOnlyTheOperatorsThatBeatItsLevel) {
    const auto tail = t<'+', '*', '<'> >> t<'a'>;
    const auto atLevel = [](const auto& parser, std::uint16_t level) {
        return nothing[([level](const auto& context) { x3::get<CheckerTag>(context).input.level = level; })] >> parser;
    };
    const auto ranked = climbByLevel<operators>(t<'a'>, tail, tail, tail);
    EXPECT_EQ(parse(atLevel(ranked, 0), "a*a+a<a"), "|7");
    EXPECT_EQ(parse(atLevel(ranked, 2), "a*a+a<a"), "|3");
    EXPECT_EQ(parse(atLevel(ranked, 3), "a*a+a<a"), "|1");
    EXPECT_EQ(parse(atLevel(ranked, 1), "a*a+a<a"), "!5");
    EXPECT_EQ(c.input.failure.cause, Failure::Cause::chainedOperator);
    EXPECT_EQ(parse(atLevel(climb<operators>(t<'a'>, tail, tail, tail), 3), "a*a+a<a"), "|7");
    EXPECT_EQ(parse(ranked, "a+"), "!2");
}

} // namespace
} // namespace agrt
