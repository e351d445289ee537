#include "tests/ag/cli/agc_fixture.hpp"

namespace ag {
namespace {

constexpr std::string_view zeroReport = "wrong:1:2: error: no zeros [type]\n    10\n     ^\n(1)";

TEST_F(Agc, RefusesWrongUsage) {
    EXPECT_EQ(agc({"biuld"}), "agc: error: unknown command 'biuld'; did you mean 'build'?\n(2)");
    EXPECT_EQ(agc({"gen", "my spec.ag"}), "agc: error: --output is required; see 'agc gen --help'\n(2)");
    EXPECT_EQ(agc({"run", "my spec.ag"}), "agc: error: no file to check; see 'agc run --help'\n(2)");
    EXPECT_EQ(agc({"check", "none.ag"}), "agc: error: cannot read 'none.ag': No such file or directory\n(2)");
}

TEST_F(Agc, NeverOverwritesTheSpec) {
    for (Words command : std::vector<Words>{{"build", "-o"},
                                            {"doc", "-o"},
                                            {"gen", "-o", ".", "--depfile"},
                                            {"test", "--junit"},
                                            {"test", "--lcov"}}) {
        command.insert(command.end(), {"./my spec.ag", "my spec.ag"});
        EXPECT_EQ(agc(command), "agc: error: the output would overwrite 'my spec.ag'\n(2)") << command.front();
    }
}

TEST_F(Agc, DumpsTheLexer) {
    scratch.write("x.ag", "language x; token n = /[0-9]+/; skip /[ \\n]/; S : n '<' '<=' ;");
    EXPECT_EQ(agc({"check", "x.ag", "--dump", "lexer"}), R"(start
  [\n ] -> 2
  [0-9] -> 3
  [<] -> 4
0: n
  [0-9] -> 0
1: '<='
2: skip
3: n
  [0-9] -> 0
4: '<'
  [=] -> 1
(0))");
}

TEST_F(Agc, GeneratesTheSameFromAnyFolder) {
    ASSERT_EQ(agc({"gen", "my spec.ag", "-o", "a"}), "(0)");
    ASSERT_EQ(agc({"gen", scratch.write("far/my spec.ag", digits), "-o", "b/c"}), "(0)");
    EXPECT_NE(scratch.read("a/my spec.cpp"), "");
    EXPECT_EQ(run({"diff", "-r", "a", "b/c"}), "(0)");
}

TEST_F(Agc, KeepsTheEarlierOutputOfABrokenSpec) {
    ASSERT_EQ(agc({"gen", "my spec.ag", "-o", "."}), "(0)");
    const std::string earlier = scratch.read("my spec.cpp");
    scratch.write("my spec.ag", "language digits; Program : Missing ;");
    EXPECT_TRUE(agc({"gen", "my spec.ag", "-o", "."}).ends_with("(1)"));
    EXPECT_EQ(scratch.read("my spec.cpp"), earlier);
}

TEST_F(Agc, WithAStampRewritesOnlyWhatHasChanged) {
    namespace fs = std::filesystem;
    const auto longAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
    const auto rewrittenFor = [&](const std::string& spec) {
        const fs::path folder = fs::path(scratch.write("x.ag", spec)).parent_path() / "o";
        EXPECT_EQ(agc({"gen", "x.ag", "-o", "o", "--stamp", "--depfile", "o/x.d"}), "(0)");
        std::set<std::string> names;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const fs::path& file = entry.path();
            if (last_write_time(file) > longAgo + std::chrono::minutes(1)) names.insert(file.filename());
            last_write_time(file, longAgo);
        }
        return names;
    };
    using Names = std::set<std::string>;
    EXPECT_EQ(rewrittenFor("language x; S : 'a' ;").size(), 6);
    EXPECT_EQ(rewrittenFor("language x; S : 'a' ; // a comment"), (Names{"x.d", "x.stamp"}));
    EXPECT_EQ(rewrittenFor("language x; S : 'b' ;"), (Names{"x.cpp", "x.d", "x.stamp", "x_views.hpp"}));
    EXPECT_TRUE(scratch.read("o/x.d").starts_with("o/x.stamp: \\\n  x.ag"));
}

TEST_F(Agc, ListsImportsInTheDepfile) {
    scratch.write("x.ag", "language x; import \"my spec.ag\";");
    ASSERT_EQ(agc({"gen", "x.ag", "-o", "o", "--depfile", "o/x.d"}), "(0)");
    EXPECT_TRUE(scratch.read("o/x.d").starts_with("o/x.cpp o/x.hpp o/x_main.cpp: \\\n  x.ag \\\n  my\\ spec.ag \\\n"))
        << scratch.read("o/x.d");
}

TEST_F(Agc, AReferenceLeavesOutWhatARefinementReplaces) {
    scratch.write("x.ag", "language x; S : @a 'a' { let n = 1111; require n > 0; }; refine S@a { let n = 2222; }");
    const std::string page = agc({"doc", "x.ag", "--no-examples"});
    EXPECT_NE(page.find("n ≔ 2222"), std::string::npos) << page;
    EXPECT_EQ(page.find("n ≔ 1111"), std::string::npos);
}

TEST_F(Agc, AReferenceShowsNamedSortsAndCollectedAttributes) {
    scratch.write("x.ag", "language x; sort Size = (Int, Bool); names vars { collect reads: Int; } S : 'a' ;");
    const std::string page = agc({"doc", "x.ag", "--no-examples"});
    EXPECT_NE(page.find("<td>Size</td><td><code>(Int, Bool)</code>"), std::string::npos) << page;
    EXPECT_NE(page.find("collect reads: Int"), std::string::npos);
}

TEST_F(Agc, RunsASpecAsItIsNow) {
    EXPECT_EQ(agc({"run", "my spec.ag", "right", "wrong"}), zeroReport);
    std::string edited(digits);
    scratch.write("my spec.ag", edited.replace(edited.find("\"0\""), 3, "\"5\""));
    EXPECT_EQ(agc({"run", "my spec.ag", "--format", "json", "wrong"}),
              "{\"diagnostics\":[\n],\"omittedErrors\":0,\"unchecked\":[]}\n(0)");
}

} // namespace
} // namespace ag
