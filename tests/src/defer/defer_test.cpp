#include "later.hpp"

#include <gtest/gtest.h>

namespace {

std::string said(std::string program) {
    const agrt::Result result = agrt::check(later_checker::language(), {"test", std::move(program)});
    std::string messages;
    for (const agrt::Diagnostic& each : result.diagnostics())
        messages += (messages.empty() ? "" : " | ") + each.message;
    return messages;
}

TEST(Defer, AHoistedNameIsVisibleBeforeItsDeclarationAndNoOtherIs) {
    EXPECT_EQ(said("print f; fn f = (g + 1); fn g = 2;"), "0: 3");
    EXPECT_EQ(said("fn f = x; var x = 1;"), "unknown name 'x'");
}

TEST(Defer, AHoistedNameThatIsAskedForEarlySeesWhatStandsBeforeIt) {
    EXPECT_EQ(said("print f; var x = 4; fn f = x;"), "0: 4");
}

TEST(Defer, AnOnwardScopeAmongHoistedNamesPassesItsEntriesOn) {
    EXPECT_EQ(said("anew var w = 1; var x = w; anew var w = 2; print x; print w;"), "0: 1 | 1: 2");
}

TEST(Defer, InheritedValuesReachDeferredChildren) {
    EXPECT_EQ(said("scale 10 { print f; fn f = 2; } print [(1 + [2 times 3]) times 5];"), "0: 20 | 1: 11");
}

TEST(Defer, AScopeEndsEvenIfItsNamesAreComputedLater) {
    EXPECT_EQ(said("scale 1 { fn f = 1; fn g = f; print g; } fn f = 2; print f; print (g + 0);"),
              "0: 1 | 1: 2 | unknown name 'g'");
}

TEST(Defer, AScopeThatHoldsMostNamesEndsLikeAnyOther) {
    std::string many;
    for (int i = 0; i < 26 * 26 * 8; ++i)
        many += std::string("var v") + char('a' + i % 26) + char('a' + i / 26 % 26) + char('a' + i / 676) + " = 2; ";
    EXPECT_EQ(said("var vbbb = 1; scale 1 { " + many + "print vbbb; } print vbbb; print vhhh;"),
              "0: 2 | 1: 1 | unknown name 'vhhh'");
}

TEST(Defer, ACycleIsReportedOnceAsItsPathEvenIfUnused) {
    EXPECT_EQ(said("fn start = b; fn a = b; fn b = c; fn c = (a + a);"),
              "'a' is defined in terms of itself: a -> b -> c -> a");
}

TEST(Defer, ASyntaxErrorInAChildWhoseBracketsWereCountedIsFound) {
    const auto result = agrt::check(later_checker::language(), {"test", "fn f = (1 + + 2); fn g = f;"});
    ASSERT_EQ(result.diagnostics().size(), 1U);
    EXPECT_EQ(result.diagnostics().front().code, "syntax");
    EXPECT_EQ(result.diagnostics().front().where.span.begin, 12U);
}

TEST(Defer, DeepAndLongRegionsOutliveMovesOfTheTokenWindow) {
    constexpr int count = 3000;
    std::string program = "print ";
    for (int i = 0; i < count; ++i) program += "[(1 + ";
    program += "0";
    for (int i = 0; i < count; ++i) program += ") times 2]";
    EXPECT_EQ(said(program + ";"), "0: 6000");
}

} // namespace
