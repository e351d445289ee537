// That odd.ag compiles at all is most of this test.

#include "odd.hpp"

#include <gtest/gtest.h>

namespace {

std::string messagesFor(std::string program) {
    const agrt::Result result = agrt::check(class_checker::language(), agrt::Source("odd", std::move(program)));
    std::string messages;
    for (const agrt::Diagnostic& diagnostic : result.diagnostics())
        messages += "<" + std::string(diagnostic.where.text()) + "> " + diagnostic.message + "\n";
    return messages;
}

TEST(OddSpec, AcceptsAWellTypedProgram) {
    EXPECT_EQ(messagesFor(R"(var a = pre + 1; maybe ; op f(1, 2); struct s { var z = a; } call a : 1 ! 2; str "x" 3;)"),
              "");
}

TEST(OddSpec, AnEntryThatAZipDoesNotReachIsSilent) {
    EXPECT_EQ(messagesFor("vars a, b = 1; var c = of<b>; var d = of<a>;"),
              "<a> 'a' is an int where a base is needed\n");
}

TEST(OddSpec, AFailedMatchNamesTheArmsThatAreNoErrors) {
    EXPECT_EQ(messagesFor("var a = m<1>;"), "<1> '1' is an int where a base is needed\n");
}

TEST(OddSpec, AConditionWithoutAMessageShowsWhatItRead) {
    EXPECT_EQ(
        messagesFor("var a = of<1 ?\?/ 2>; call a : 0;"),
        "<0> 'E1.return == none || E1.return is some(v) && v > 0 && 10 / v > 0' must hold here, but E1.return is 0\n");
}

} // namespace
