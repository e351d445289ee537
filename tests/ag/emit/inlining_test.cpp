#include "ag/emit/inlining.hpp"
#include "ag/pipeline.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace ag::emit {
namespace {

Inlining inliningOf(const std::string& declarations) {
    const auto analysis = analyse(agrt::Source("test.ag", "language test; " + declarations), {});
    EXPECT_FALSE(agrt::hasErrors(analysis.diagnostics));
    return chooseInlining(programOf(analysis).checkers.front());
}

TEST(Inlining, OneMemberOfEachCycleStaysOut) {
    const Inlining inlined = inliningOf("Program : S ; S : Block | 'x' ; Block : '{' S* '}' ;"
                                        "fn odd(n: Int): Bool = n != 0 && even(n - 1);"
                                        "fn even(n: Int): Bool = n == 0 || odd(n - 1);");
    EXPECT_EQ(inlined.routines, (std::vector{true, false, true}));
    EXPECT_FALSE(inlined.procedures[0]);
    EXPECT_TRUE(inlined.procedures[1]);
}

TEST(Inlining, CopiesDoNotMultiplyAlongAChainOfCalls) {
    std::string functions = "fn f0(): Int = 1;";
    for (int i = 1; i <= 40; ++i) functions += fmt::format("fn f{0}(): Int = f{1}() + f{1}();", i, i - 1);
    int run = 0;
    std::vector<bool> inlined = inliningOf("Program : 'x' ;" + functions).procedures;
    inlined.resize(41);
    for (const bool isInlined : inlined) {
        run = isInlined ? run + 1 : 0;
        EXPECT_LT(run, 8);
    }
}

} // namespace
} // namespace ag::emit
