#include "tests/ag/cli/agc_fixture.hpp"

namespace ag {
namespace {

TEST_F(Agc, NoOutputReplacesAnotherKindOfFile) {
    scratch.write("my spec.test.ag", "test \"t\" `1`;");
    scratch.write("my spec.hpp", "// By hand\n");
    std::filesystem::create_symlink("wrong", scratch.path("link.xml"));
    for (const auto& [command, kind] : std::vector<std::pair<Words, std::string>>{
             {{"build", "my spec.ag", "-o", "my spec.test.ag"}, "a compiled program"},
             {{"doc", "my spec.ag", "-o", "my spec.test.ag"}, "a page that agc wrote"},
             {{"explain", "my spec.ag", "right:1:1", "-o", "wrong"}, "an explanation"},
             {{"explain", "my spec.ag", "right", "--html", "-o", "wrong"}, "a page that agc wrote"},
             {{"gen", "my spec.ag", "-o", "o", "--depfile", "wrong"}, "a depfile"},
             {{"run", "my spec.ag", "right", "--export", "wrong"}, "an interface"},
             {{"test", "my spec.ag", "--junit", "my spec.test.ag"}, "a JUnit report"},
             {{"test", "my spec.ag", "--junit", "link.xml"}, "a JUnit report"},
             {{"test", "my spec.ag", "--lcov", "wrong"}, "a coverage report"}})
        EXPECT_EQ(agc(command), "agc: error: the output would overwrite '" + command.back() + "', which is not " +
                                    kind + "; name another file, or delete this one\n(2)");
    EXPECT_TRUE(agc({"gen", "my spec.ag", "-o", "."}).ends_with("(2)"));
    EXPECT_EQ(scratch.read("my spec.hpp"), "// By hand\n");
    EXPECT_EQ(agc({"test", "my spec.ag", "--junit", "r", "--lcov", "./r"}),
              "agc: error: cannot write './r': it is named for two outputs\n(2)");
}

TEST_F(Agc, AnExtensionDoesNotMakeAFileAnOutput) {
    scratch.write("my spec.test.ag", "test \"t\" `1`;");
    const std::vector<std::pair<Words, std::string>> cases{
        {{"test", "my spec.ag", "--junit", "pom.xml"}, "<?xml version=\"1.0\"?>\n<project><testsuite/></project>\n"},
        {{"test", "my spec.ag", "--lcov", "manual.info"}, "This is manual.info\n"},
        {{"doc", "my spec.ag", "-o", "index.html"}, "<!DOCTYPE html>\n<title>Home</title>\n"},
        {{"explain", "my spec.ag", "right:1:1", "-o", "notes.txt"}, "To do\nFound by reading x.ag:3  for `y`\n"},
        {{"gen", "my spec.ag", "-o", "o", "--depfile", "main.d"}, "void main() {}\n"},
        {{"run", "my spec.ag", "right", "--export", "script.agi"}, "#!/bin/sh\n"}};
    for (const auto& [command, text] : cases) {
        scratch.write(command.back(), text);
        EXPECT_TRUE(agc(command).ends_with("name another file, or delete this one\n(2)")) << command.back();
        EXPECT_EQ(scratch.read(command.back()), text);
        scratch.write(command.back(), "");
        EXPECT_TRUE(agc(command).ends_with("(0)")) << command.back();
    }
}

TEST_F(Agc, AnOutputReplacesItsOwnKindUnderAnyName) {
    scratch.write("my spec.test.ag", "test \"t\" `1`;");
    for (const Words& command : std::vector<Words>{{"doc", "my spec.ag", "--no-examples", "-o", "a"},
                                                   {"gen", "my spec.ag", "-o", "o", "--depfile", "b"},
                                                   {"test", "my spec.ag", "--junit", "c", "--lcov", "d"},
                                                   {"explain", "my spec.ag", "wrong:1:2", "-o", "e"}}) {
        const std::string first = agc(command);
        EXPECT_FALSE(first.ends_with("(2)")) << first;
        EXPECT_EQ(agc(command), first);
    }
}

TEST_F(Agc, TheDepfileReachesAnOddPathThroughALink) {
    for (const std::string folder : {"a=b", "o'b", "r&d", "\"q\"", "a*b", "a;b", "50%", "a(b)"}) {
        const std::string spec = scratch.write(folder + "/x.ag", digits);
        ASSERT_EQ(agc({"gen", folder + "/x.ag", "-o", "o", "--depfile", "o/x.d"}), "(0)");
        EXPECT_TRUE(scratch.read("o/x.d").starts_with("o/x.cpp o/x.hpp o/x_main.cpp: \\\n  o/x.inputs/1 \\\n"));
        EXPECT_TRUE(std::filesystem::equivalent(scratch.path("o/x.inputs/1"), spec)) << folder;
    }
}

TEST_F(Agc, ReadsSpecsTestsAndSuitesWithLoneCrs) {
    scratch.write("x.ag",
                  "language x; // a\rtoken n = /[0-9]/;\rskip /#[^\\n]*|\\n/;\rS : n* { require false; } | 'y';\r");
    scratch.write("x.test.ag", "// b\rtest \"t\" `# c\ry`;\rsuite \"p\";\r");
    scratch.write("p/a", "# d\r1\r");
    scratch.write("p/a.expected", "");
    ASSERT_TRUE(agc({"test", "x.ag", "--update"}).ends_with("tests: 2 passed, 0 failed\n(0)"));
    std::string snapshot = scratch.read("p/a.expected");
    EXPECT_TRUE(snapshot.starts_with("2:1-2:2: error: ")) << snapshot;
    std::ranges::replace(snapshot, '\n', '\r');
    scratch.write("p/a.expected", snapshot);
    EXPECT_EQ(agc({"test", "x.ag"}), "tests: 2 passed, 0 failed\n(0)");

    std::filesystem::remove(scratch.path("p/a"));
    const std::string report = agc({"test", "x.ag", "--update"});
    EXPECT_NE(report.find("the program of the snapshot 'p/a.expected' is gone"), std::string::npos) << report;
    EXPECT_TRUE(report.ends_with("tests: 1 passed, 1 failed\n(1)"));
}

} // namespace
} // namespace ag
