#include "ag/toolchain/process.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"

#include <agrt/text/source.hpp>

#include <gmock/gmock.h>

namespace {

std::string checkedIn(const std::string& path) {
    return std::string(agrt::Source::read(support::sourcePath(path)).text());
}

/// The contents of the fenced blocks of one kind in a page.
std::vector<std::string> blocksOf(const std::string& page, const std::string& kind) {
    const auto text = checkedIn(page);
    const auto opener = "```" + kind + '\n';
    std::vector<std::string> blocks;
    for (auto at = text.find(opener); at != std::string::npos; at = text.find(opener, at)) {
        at += opener.size();
        blocks.push_back(text.substr(at, text.find("\n```", at) + 1 - at));
    }
    return blocks;
}

class AgcTest : public testing::Test {
protected:
    AgcTest() {
        files.write("tiny.ag", checkedIn("tests/ag/testing/tiny.ag"));
        files.write("tiny.test.ag", checkedIn("tests/ag/testing/tiny.test.ag"));
    }

    /// Gives the output and then the exit status.
    std::string test(const ag::Words& arguments) {
        ag::Words command{"env", "-C", files.folder()};
        command.insert(command.end(), {support::buildPath("bin/agc"), "test"});
        command.insert(command.end(), arguments.begin(), arguments.end());
        const auto [status, output] = ag::runProcess(command);
        return output + std::to_string(status);
    }

    support::Scratch files;
};

TEST_F(AgcTest, SelectsTestsByName) {
    EXPECT_EQ(test({"tiny.ag", "--list", "--filter", "lists/*head"}), "lists/have a head\nlists/alone have a head\n0");
    EXPECT_EQ(test({"tiny.ag", "--only", "expressions/a sum", "--junit", "out.xml"}), "tests: 1 passed, 0 failed\n0");
    EXPECT_THAT(files.read("out.xml"),
                testing::HasSubstr(R"(name="expressions/a sum" file="tiny.test.ag" line="8"/>)"));
}

TEST_F(AgcTest, ARunWithoutTestsFails) {
    EXPECT_EQ(test({"tiny.ag", "--filter", "nothing"}), "agc: error: none of the 13 tests has such a name\n1");
    files.write("tiny.test.ag", "");
    EXPECT_EQ(test({"tiny.ag"}), "agc: error: tiny.ag has no tests\n1");
}

TEST_F(AgcTest, AnErrorInAPreambleIsShownOnce) {
    files.write("tiny.test.ag", R"(test "clean" E `1`;
preamble `let a = b;`;
test "one" E `1`;
preamble `let c = ;`;
test "two" E `2`;
test "three" E `3`;
tests "g" { preamble `let d = 1;`; test "four" E `4`; })");
    EXPECT_EQ(test({"tiny.ag"}),
              R"(tiny.test.ag:2:19: error: the tests that use this fail: unknown name 'b' [unknown-name]
    preamble `let a = b;`;
                      ^
tiny.test.ag:4:19: error: the tests that use this fail: expected id, num, '(', '[' or '!', found ';' [syntax]
    preamble `let c = ;`;
                      ^
tests: 1 passed, 4 failed
1)");
}

TEST_F(AgcTest, ThoroughTestsReachAndNoticeEverything) {
    EXPECT_EQ(
        test({"tiny.ag", "--fail-under", "100", "--mutate"}),
        "tests: 13 passed, 0 failed\ncoverage: 100.0% (25 of 25)\nmutants: 19 noticed, 0 equivalent, 0 survived\n0");
}

TEST_F(AgcTest, ListsWhatTheTestsOfAnExtensionMiss) {
    files.write("more.ag", R"(language more; import "tiny.ag";
refine E@sum { E.type = E1.type == bool && E2.type == bool ? bool : super; }
E |= '-' '(' E1 ')' { require E1.type == int; E.type = int; } ;
tests of "tiny.ag" changing "expressions/a sum needs numbers";
test "bools add" E `(1 < 2) + (1 < 2)` type = bool;
equivalent `E : '-' '(' E1 ')': swap int for bool #2` because "a reason";
equivalent `E@sum: ignore E1.type == bool` because "a wrong one";
equivalent `gone` because "an old one";)");
    EXPECT_EQ(test({"more.ag", "--fail-under", "50", "--lcov", "out.info", "--mutate"}),
              R"(tests: 14 passed, 0 failed
more.ag:3:6: no test reaches the alternative E : '-' '(' E1 ')'
more.ag:3:31: no test reaches the case where E1.type == int is true
more.ag:3:31: no test reaches the case where E1.type == int is false
coverage: 40.0% (2 of 5)
agc: error: the coverage is under 50%
more.ag:3:23: no test notices `E : '-' '(' E1 ')': drop require E1.type == int`
more.ag:3:31: no test notices `E : '-' '(' E1 ')': negate E1.type == int`
more.ag:3:42: no test notices `E : '-' '(' E1 ')': swap int for bool`
more.ag:7:13: a test notices, so this is not equivalent: `E@sum: ignore E1.type == bool`
more.ag:8:13: there is no mutant `gone`
mutants: 6 noticed, 1 equivalent, 3 survived
1)");
    EXPECT_EQ(files.read("out.info"), "TN:\nSF:" + files.path("more.ag") +
                                          "\nBRDA:2,0,0,1\nBRDA:2,0,1,3\nDA:2,3\n"
                                          "BRDA:3,0,0,-\nBRDA:3,0,1,-\nBRDA:3,0,2,-\nDA:3,0\n"
                                          "BRF:5\nBRH:2\nLF:2\nLH:1\nend_of_record\n");
}

TEST_F(AgcTest, AHalfCoveredLineIsReachedAndMissesABranch) {
    files.write("half.ag", "language half; S : 'a' | 'b' ; test \"t\" `a`;");
    test({"half.ag", "--lcov", "out.info"});
    EXPECT_THAT(files.read("out.info"),
                testing::EndsWith("BRDA:1,0,0,1\nBRDA:1,0,1,0\nDA:1,1\nBRF:2\nBRH:1\nLF:1\nLH:1\nend_of_record\n"));
}

TEST_F(AgcTest, AMutantThatRunsForEverIsNoticed) {
    files.write("spin.ag", R"(language spin;
fn spin(n: Int): Int = sum([spin(n - 1) for more in [1, 2] if n > 0]);
S : 'a' { require spin(1 < 2 ? 1 : 60) == 0; } ;
test "t" `a`;)");
    const auto report = test({"spin.ag", "--mutate"});
    EXPECT_THAT(report, testing::EndsWith("mutants: 2 noticed, 0 equivalent, 2 survived\n1"));
    EXPECT_THAT(report, testing::Not(testing::HasSubstr("negate 1 < 2")));
}

TEST_F(AgcTest, ATestThatFailsAnywayNoticesNoMutant) {
    files.write("one.ag", R"(language one;
S : 'a' { require 1 < 2; } ;
test "t" `a` error;)");
    EXPECT_THAT(test({"one.ag", "--mutate"}), testing::EndsWith("mutants: 0 noticed, 0 equivalent, 2 survived\n1"));
}

TEST_F(AgcTest, TheExamplesInTheManualPass) {
    std::string tests;
    for (const auto& block : blocksOf("docs/testing.md", "ag-test")) tests += block;
    files.write("tiny.ag", blocksOf("docs/spec-language.md", "ag").at(0));
    files.write("tiny.test.ag", tests);
    EXPECT_EQ(test({"tiny.ag"}), "tests: 12 passed, 0 failed\n0");
}

} // namespace
