#include "ag/testing/collect.hpp"

#include "ag/testing/run.hpp"
#include "tests/support/scratch.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace {

class Collect : public testing::Test {
protected:
    /// Gives the errors, each with the text that it marks.
    std::string collect(const std::string& spec) {
        agrt::Diagnostics diagnostics;
        collected = ag::testing::collectTests(files.write("x.ag", spec), {}, diagnostics);
        std::string errors;
        for (const auto& each : diagnostics) errors += fmt::format("<{}> {}\n", each.where.text(), each.message);
        return errors;
    }

    [[nodiscard]] std::string names() const {
        std::string text;
        for (const auto& test : collected.tests) text += test.name + (test.changedAt ? "!" : "") + ' ';
        return text;
    }

    support::Scratch files;
    ag::testing::Tests collected;
};

TEST_F(Collect, AProgramIsTakenAsItStands) {
    ASSERT_EQ(collect(R"(test "t" ``a`"{\n} // /* '``;)"), "");
    EXPECT_EQ(collected.tests.at(0).program.text, R"(a`"{\n} // /* ')");
}

TEST_F(Collect, TwoBackticksAreAnEmptyProgram) {
    ASSERT_EQ(collect(R"(test "a" ``; test "b" `` error;)"), "");
    EXPECT_EQ(names(), "a b ");
    EXPECT_EQ(collected.tests.at(1).program.text, "");
}

TEST_F(Collect, MarksSurviveIndentationAndFrames) {
    ASSERT_EQ(collect("within `<[||]>`; marks '$' '$'; within `($$)`;\n"
                      "test \"t\" `\n    a\n\n      $b\n    c$\n  ` error;"),
              "");
    const auto& program = collected.tests.at(0).program;
    EXPECT_EQ(program.text, "<(a\n\n  b\nc\n)>");
    const auto mark = program.marks.at(0);
    EXPECT_EQ(program.text.substr(mark.begin, mark.size()), "b\nc");
    EXPECT_EQ(program.locate(mark).text(), "b\n    c");
}

TEST_F(Collect, ExpectationsTakeTheMarksThatAreNotNamed) {
    ASSERT_EQ(collect(R"(test "t" `[|a|][|b[|c|]|][|d|]` error note at 1, t = x at 4, t = x, t = x;)"), "");
    const auto& test = collected.tests.at(0);
    std::string marked;
    for (const auto& each : test.expectations)
        marked += test.program.text.substr(each.span->begin, each.span->size()) + ' ';
    EXPECT_EQ(marked, "bc d c c ");
}

TEST_F(Collect, SettingsEndWithTheirGroup) {
    ASSERT_EQ(collect(R"(preamble `a`; tests "g" { preamble `b`; start E; test "in" ` `; } test "out" ` `;)"), "");
    EXPECT_EQ(ag::testing::checkOptionsOf(collected.tests.at(0)).preambles, (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(collected.tests.at(0).start.text, "E");
    EXPECT_EQ(ag::testing::checkOptionsOf(collected.tests.at(1)).preambles, std::vector<std::string>{"a"});
    EXPECT_EQ(collected.tests.at(1).start.text, "");
}

TEST_F(Collect, FindsTestFilesSuitesAndBases) {
    for (const char* name : {"x", "x.more", "x.other", "xy"})
        files.write(fmt::format("{}.test.ag", name), fmt::format("test \"{}\" ` `;", name));
    for (const char* name : {"x.other.ag", "p/a.t", "p/a.t.expected", "p/.hidden.t", "p/q/b.t", "p/c.txt"})
        files.write(name, "");
    files.write("a.ag", R"(test "old" ` `; test "kept" ` `;)");
    files.write("b.ag", R"(import "a.ag"; tests of "a.ag" changing "old"; test "own" ` `;)");
    ASSERT_EQ(collect(R"(import "b.ag"; suite "p/*.t"; tests of "b.ag" changing "own";)"), "");
    EXPECT_EQ(names(), "p/a.t p/q/b.t b/a/kept b/own! x.more x ");
}

TEST_F(Collect, ASuiteFollowsLinksButNotInCircles) {
    for (const char* name : {"p/a.t", "far/b.t", "outside.t"}) files.write(name, "");
    for (const auto& [target, link] :
         {std::pair{"../far", "p/q"}, {"../p", "far/back"}, {"..", "p/up"}, {".", "p/here"}})
        std::filesystem::create_symlink(target, files.path(link));
    ASSERT_EQ(collect(R"(suite "p";)"), "");
    EXPECT_EQ(names(), "p/a.t p/q/b.t ");
}

TEST_F(Collect, ASuiteListsProgramsThatAreGone) {
    for (const char* name : {"p/a.t.expected", "p/other.u.expected"}) files.write(name, "");
    std::filesystem::create_symlink("nowhere", files.path("p/b.t"));
    ASSERT_EQ(collect(R"(suite "p/*.t";)"), "");
    EXPECT_EQ(names(), "p/a.t p/b.t ");
}

TEST_F(Collect, Errors) {
    files.write("base.ag", R"(test "sums" ` `;)");
    files.write("bare.ag", "");
    for (const auto& [text, errors] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"(test "t" `[|a` error;)", "<[|> this '[|' has no '|]'; 'marks' chooses other marks\n"},
             {R"(test "t" `a|]`;)", "<|]> this '|]' has no '[|'; 'marks' chooses other marks\n"},
             {R"(test "t" `[|a|]`;)", "<a> no expectation is about this mark\n"},
             {R"(test "t" `a` resolves to 1;)", "<1> the program has no mark 1\n"},
             {R"(test "t" `a`; test "t" `b`;)", "<\"t\"> there is already a test 't'\n"},
             {R"(test "" `a`;)", "<\"\"> the name of a test must be one line, and not empty\n"},
             {R"(marks '' ''; test "t" `a`;)", "<''> a literal cannot be empty\n<''> a literal cannot be empty\n"},
             {"within `a`;", "<a> this needs one empty mark, [||], where the program goes\n"},
             {"preamble `[|a|]`;", "<a> a preamble cannot have marks\n"},
             {R"(suite "none";)", "<\"none\"> there are no programs in 'none'\n"},
             {R"(equivalent `m` because "";)", "<\"\"> say why the mutant is equivalent\n"},
             {R"(tests of "base.ag";)", "<\"base.ag\"> this spec does not import 'base.ag'\n"},
             {R"(import "bare.ag"; tests of "bare.ag";)", "<\"bare.ag\"> 'bare.ag' has no tests\n"},
             {R"(import "base.ag"; tests of "base.ag" changing "sum";)",
              "<\"sum\"> the base has no test 'sum'; did you mean 'sums'?\n"},
         })
        EXPECT_EQ(collect(text), errors);
    files.write("x.test.ag", "type t;");
    EXPECT_EQ(collect(""), "<> a test file can hold only tests and their settings\n");
}

TEST(Filter, AStarStandsForAnyText) {
    EXPECT_TRUE(ag::testing::matchesFilter("lists/have a head", ""));
    EXPECT_TRUE(ag::testing::matchesFilter("lists/have a head", "s/*head"));
    EXPECT_FALSE(ag::testing::matchesFilter("lists/have a head", "head*lists"));
}

} // namespace
