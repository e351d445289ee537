#include "tests/ag/cli/agc_fixture.hpp"

#include <agrt/text/environment.hpp>

namespace ag {
namespace {

TEST_F(Agc, OnlyBuildAndCompiledTestsNeedACompiler) {
    scratch.write("my spec.test.ag", "test \"t\" `1`;");
    EXPECT_EQ(agc({"run", "my spec.ag", "right"}, {"CXX=./none"}), "(0)");
    EXPECT_EQ(agc({"test", "my spec.ag"}, {"CXX=./none"}), "tests: 1 passed, 0 failed\n(0)");
    for (const Words& command : {Words{"build", "my spec.ag", "-o", "x"}, Words{"test", "my spec.ag", "--compiled"}})
        EXPECT_EQ(agc(command, {"CXX=./none"}),
                  "agc: error: cannot run './none': No such file or directory; name a C++20 compiler with CXX\n(2)");
}

/// After those that the tests are run with, such as a sanitizer's.
std::string withFlags(const std::string& flags) {
    return "CXXFLAGS=" + std::string(agrt::environmentVariable("CXXFLAGS")) + " -O0 " + flags;
}

TEST_F(Agc, BuildsAStandAloneCheckerWithTheUsersFlags) {
    std::filesystem::create_directory(scratch.path("tmp"));
    ASSERT_EQ(agc({"build", "my spec.ag", "-o", "bin/checker"},
                  {withFlags("-fvisibility=hidden -Werror -Wl,-Map=map -lm"), "TMPDIR=tmp"}),
              "(0)");
    EXPECT_EQ(run({"bin/checker", "right", "wrong"}), agc({"run", "my spec.ag", "right", "wrong"}));
    EXPECT_NE(scratch.read("map"), "");
    EXPECT_EQ(run({"ls", "-A", "tmp"}), "(0)");
}

TEST_F(Agc, LinksTheStaticCppLibraryOnlyWhereItExists) {
    scratch.write("c++", "case $1 in -print-file-name=*) echo $FOUND;; *) echo \"$@\"; exit 1;; esac");
    const auto linksStatically = [&](const std::string& found) {
        const std::string said = agc({"build", "my spec.ag", "-o", "x"}, {"CXX=sh c++", "FOUND=" + found});
        return said.find("-static-libstdc++") != std::string::npos;
    };
    EXPECT_TRUE(linksStatically("/lib/libstdc++.a"));
    EXPECT_FALSE(linksStatically("libstdc++.a"));
}

TEST_F(Agc, AFailedCompilerIsNoticedEvenIfChildrenAreIgnored) {
    EXPECT_EQ(agc({"build", "my spec.ag", "-o", "x"}, {"env", "--ignore-signal=CHLD", "CXX=false"}),
              "agc: error: 'false' failed with status 1:\n\n(2)");
}

TEST_F(Agc, StopsItsCompilerAndLeavesNothingWhenItIsStopped) {
    // The inner shell stands for the compiler proper, which its driver does not stop.
    scratch.write("c++", R"(case $1 in -print-file-name=*) exit;; esac
sh -c "trap 'touch stopped; exit' TERM; kill $PPID; for i in 1 2 3 4 5 6 7 8 9; do sleep 1; done" & wait)");
    std::filesystem::create_directory(scratch.path("out"));
    EXPECT_EQ(agc({"build", "my spec.ag", "-o", "out/x"}, {"CXX=sh c++", "TMPDIR=out"}), "(143)");
    EXPECT_EQ(run({"ls", "-A", "out", "stopped"}), "stopped\n\nout:\n(0)");
}

TEST_F(Agc, TestsTheCompiledCheckerAsItDoesTheInterpreter) {
    scratch.write("my spec.test.ag", R"(test "a pass" `1`; test "a failure" `10`; test "left out" `0`;)");
    const std::string interpreted = agc({"test", "my spec.ag", "--filter", "a ", "--junit", "a.xml"});
    EXPECT_TRUE(interpreted.ends_with("tests: 1 passed, 1 failed\n(1)")) << interpreted;
    EXPECT_EQ(agc({"test", "my spec.ag", "--filter", "a ", "--junit", "b.xml", "--compiled"}, {withFlags("")}),
              interpreted);
    EXPECT_EQ(scratch.read("b.xml"), scratch.read("a.xml"));
    EXPECT_EQ(agc({"test", "my spec.ag", "--compiled", "--mutate"}),
              "agc: error: coverage and mutation need the interpreter; leave out --compiled\n(2)");
}

} // namespace
} // namespace ag
