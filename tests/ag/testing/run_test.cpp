#include "ag/testing/run.hpp"

#include "ag/testing/collect.hpp"
#include "ag/testing/googletest.hpp"
#include "ag/testing/junit.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"
#include "tiny.hpp"

#include <gmock/gmock.h>

namespace {

/// The tests of tiny.ag run as tests of this program.
const bool registered =
    (ag::testing::registerSpecTests(tiny_checker::language(), support::sourcePath("tests/ag/testing/tiny.ag")), true);

class RunTest : public testing::Test {
protected:
    /// Runs the first test in a file, and gives its failure without the folder.
    std::string failureOf(const std::string& text, bool update = false) {
        agrt::Diagnostics diagnostics;
        collected = ag::testing::collectTests(files.write("x.ag", text), {}, diagnostics);
        EXPECT_EQ(agrt::render(diagnostics), "");
        outcome = ag::testing::runTest(collected.tests.at(0), tiny_checker::language(), {.update = update});
        auto failure = outcome.failure;
        for (auto at = failure.find(files.path("")); at != std::string::npos; at = failure.find(files.path("")))
            failure.erase(at, files.path("").size());
        return failure;
    }

    /// What the first mismatch says was found.
    std::string actual(const std::string& text, bool update = false) {
        const auto failure = failureOf(text, update);
        if (failure.empty()) return "passed";
        const auto begin = failure.find("actual:   ") + 10;
        return failure.substr(begin, failure.find('\n', begin) - begin);
    }

    support::Scratch files;
    ag::testing::Tests collected;
    ag::testing::Outcome outcome;
};

TEST_F(RunTest, AFailureShowsTheSourceAndExpectedBesideActual) {
    EXPECT_EQ(failureOf("test \"t\" E `[|[]|]`\n  error \"full\";"), R"(x.ag:1:15: error: 't' failed [test]
    test "t" E `[|[]|]`
                  ^~
  expected: error "full"
  actual:   error type "empty" at 1:15 `[]`
)");
}

TEST_F(RunTest, EachPartOfAnExpectationCounts) {
    const std::string empty = "error type \"empty\" at 1:15 `[]`";
    for (const auto& [text, found] : std::initializer_list<std::pair<std::string, std::string>>{
             {"E `  []`", empty},
             {"E `  []` error", "passed"},
             {"E `[|[]|]` error type containing \"mpt\"", "passed"},
             {"E `[|[]|]` error \"mpt\"", empty},
             {"E `[|[]|]` error operand", empty},
             {"E `[|[]|]` warning", empty},
             {"E `[|[]|]` error note", empty},
             {"E `[|[|]]` error", "error type \"empty\" at 1:15 `[]`"},
             {"E `[||][]` error", "passed"},
             {"E `[|[]|]` error, error", "no such diagnostic"},
             {"E `[] + x` error, error \"empty\"", "passed"},
             {"`let [|a|] = 1; let [|a|] = 1;` error note at 1", "passed"},
             {"E `1` type = bool", "type = \"int\""},
             {"E `x` error, type = int", "'type' is the error value"},
             {"E `x` error, type = \"?\"", "passed"},
             {"E `1` tpye = int", "no phrase or name with exactly this span has 'tpye'; did you mean 'type'?"},
             {"E `[|1 +|] 2` type = int", "no phrase or name with exactly this span has 'type'"},
             {"`let [|a|] = 1 < 2;` type = bool", "passed"},
             {"`let a = 1; let [|b|] = [|a|];` resolves to 1", "resolves to 1:15 `a`"},
             {"`let [|a|] = [|1|];` resolves to 1", "no name is looked up here"},
             {"Bindings `1`", "the spec has no 'Bindings'; did you mean 'Binding'?"},
         })
        EXPECT_EQ(actual("test \"t\" " + text + ";"), found) << text;
}

TEST_F(RunTest, AnErrorInAPreambleMeetsNoExpectation) {
    EXPECT_EQ(failureOf("preamble `let a = [];`;\ntest \"t\" E `1` error;"),
              R"(x.ag:1:19: error: the tests that use this fail: empty [type]
    preamble `let a = [];`;
                      ^~
)");
}

TEST_F(RunTest, AChangedTestMustFail) {
    files.write("base.ag", "test \"t\" E `1` type = bool;");
    const std::string extension = R"(import "base.ag"; tests of "base.ag" changing "t";)";
    EXPECT_EQ(actual(extension), "passed");
    files.write("base.ag", "test \"t\" E `1` type = int;");
    EXPECT_EQ(actual(extension), "it still passes");
}

TEST_F(RunTest, UpdateRewritesASnapshotButNeverAVerdict) {
    const std::string suite = R"(suite "p";)";
    const std::string empty = "1:9-1:11: error: empty [type]";
    files.write("p/a", "let a = [];");
    EXPECT_EQ(actual(suite, true), empty + " (the program is now rejected, which --update does not record)");
    EXPECT_FALSE(std::filesystem::exists(files.path("p/a.expected")));

    for (const char* stale : {"", "1:1-1:2: error: old [type]\n"}) {
        files.write("p/a.expected", stale);
        EXPECT_EQ(actual(suite), empty);
        EXPECT_EQ(actual(suite, true), "passed");
        EXPECT_EQ(files.read("p/a.expected"), empty + '\n');
        EXPECT_EQ(actual(suite), "passed");
    }

    files.write("p/a", "let a = 1;");
    EXPECT_EQ(actual(suite, true), "no diagnostic (the program is now accepted, which --update does not record)");
    EXPECT_EQ(files.read("p/a.expected"), empty + '\n');

    files.write("p/a.expected", "1:1-1:2: warning: an error: no [type]\n");
    EXPECT_EQ(actual(suite, true), "passed");
    EXPECT_FALSE(std::filesystem::exists(files.path("p/a.expected")));
}

TEST_F(RunTest, UpdateLeavesTheSnapshotsOfABase) {
    files.write("base.ag", R"(suite "p";)");
    files.write("p/a", "let a = [];");
    files.write("p/a.expected", "");
    EXPECT_NE(actual(R"(import "base.ag"; tests of "base.ag";)", true), "passed");
    EXPECT_EQ(files.read("p/a.expected"), "");
}

TEST_F(RunTest, JUnitKeepsNamesAsText) {
    failureOf("test \"<a> & \\\"b\\\"\x01\" E `1 < []`;");
    const auto xml = ag::testing::junitReport("tiny", {outcome});
    EXPECT_THAT(xml, testing::HasSubstr(R"(<testsuite name="tiny" tests="1" failures="1">)"));
    EXPECT_THAT(xml, testing::HasSubstr(R"(name="&lt;a&gt; &amp; &quot;b&quot;)"));
    EXPECT_THAT(xml, testing::HasSubstr("`1 &lt; []`"));
    EXPECT_EQ(xml.find('\x01'), std::string::npos);
}

TEST_F(RunTest, TheAdapterFailsForASpecWithoutTests) {
    const auto spec = files.write("x.ag", "");
    EXPECT_EQ(ag::testing::loadSpecTests(tiny_checker::language(), spec, "").at(0).run(), spec + " has no tests");
}

} // namespace
