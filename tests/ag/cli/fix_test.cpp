// Fixes from the command line. tests/cases/fixes.ag has what rules can say.
#include "tests/ag/cli/agc_fixture.hpp"

#include <gmock/gmock.h>

namespace ag {
namespace {

using ::testing::EndsWith, ::testing::HasSubstr, ::testing::Not, ::testing::StartsWith;

constexpr std::string_view rules = R"(language mend;
token id = /[a-z_]+/;
skip /\s+|#.*/;
names vars { }
Program : Stmt* ;
Stmt : 'var' id { declare id; } | 'use' id { require vars[id].text != ""; }
     | 'old' id { warn "old" fix "renew it" replace Stmt with "use\n{id.text}"; }
     | '(' Stmt1 ')' { warn "brackets" fix "drop them" replace Stmt with Stmt1.text; }
     | k='drop' { error "needless" fix "delete it" delete k; }
     | 'grow' id { warn "short" fix "lengthen it" insert "_" before id; }
     | k='harm' { warn "harmless" fix "harm it" replace k with "("; }
     ;
)";

class Fixes : public Agc {
protected:
    Fixes() { scratch.write("mend.ag", rules); }

    /// What becomes of the program. The output goes to `said`.
    std::string fixed(std::string_view program) {
        scratch.write("p", program);
        said = agc({"run", "mend.ag", "--fix", "p"});
        return scratch.read("p");
    }

    std::string offered(std::string_view program, const std::string& format = "text") {
        scratch.write("p", program);
        return agc({"run", support::sourcePath("tests/cases/fixes.ag"), "--format", format, "p"});
    }

    std::string said;
};

TEST_F(Fixes, TextShowsTheLineAsItWouldBe) {
    EXPECT_EQ(offered("wrap 12;\n"), "p:1:6: error: no brackets [type]\n    wrap 12;\n         ^~\n"
                                     "p:1:6: fix: add them\n    wrap [12];\n         ^~~~\n(1)");
    EXPECT_THAT(offered("old 1;\n"), EndsWith("p:1:1: fix: drop it\n(0)"));
    EXPECT_THAT(offered("use zeor;"),
                EndsWith("did you mean 'zero'? [unknown-name]\n    use zeor;\n        ^~~~\n(1)"));
}

TEST_F(Fixes, JsonAndSarif) {
    EXPECT_THAT(offered("use zeor;", "json"),
                HasSubstr(R"("fixes":[{"replacements":[{"endColumn":9,"endLine":1,"file":"p","startColumn":5,)"
                          R"("startLine":1,"text":"zero"}],"title":"change it to 'zero'"}])"));
    EXPECT_THAT(offered("use zeor;", "sarif"),
                HasSubstr(R"("fixes":[{"description":{"text":"change it to 'zero'"},"artifactChanges":[{)"
                          R"("artifactLocation":{"uri":"p"},"replacements":[{"deletedRegion":{"endColumn":9,)"
                          R"("endLine":1,"startColumn":5,"startLine":1},"insertedContent":{"text":"zero"}}]}]}])"));
}

TEST_F(Fixes, OneThatCannotBeMadeIsLeftOutAndItsDiagnosticStays) {
    for (const char* program : {"maybe;", "rename zero;", "typed [nothing];"})
        EXPECT_THAT(offered(program), AllOf(HasSubstr("[type]"), Not(HasSubstr("fix:")))) << program;
    EXPECT_THAT(offered("clash 1;"), Not(HasSubstr("overlap")));
}

TEST_F(Fixes, KeepTheBomTheLineEndsAndTheMode) {
    namespace fs = std::filesystem;
    fs::permissions(scratch.write("p", ""), fs::perms(0750));
    EXPECT_EQ(fixed("\xEF\xBB\xBFvar count # é\r\n\tdrop\r\nuse cuont\nold count\rdrop\r# end"),
              "\xEF\xBB\xBFvar count # é\r\nuse count\nuse\r\ncount\r# end");
    EXPECT_EQ(said, "p: applied 4 fixes\n(0)");
    EXPECT_EQ(fs::status(scratch.path("p")).permissions(), fs::perms(0750));
}

TEST_F(Fixes, ThoseThatOverlapTakeTurns) {
    EXPECT_EQ(fixed("var abc (((old abd)))"), "var abc use\nabc");
    EXPECT_EQ(said, "p: applied 5 fixes\n(0)");
}

TEST_F(Fixes, WarningsWaitForErrors) {
    scratch.write("unused.ag", R"(language unused; token id = /[a-z]+/; skip / /; names vars { collect reads: Int; }
        P : Stmt* { let s = scope over Stmt;
                    for v in entries(vars of s) { if v.reads == 0 { warn "unused" at v fix "" replace v with "x"; } } } ;
        Stmt : 'var' id { declare id; } | 'use' id { id.reads += 1; } ;)");
    scratch.write("p", "var total use totla");
    EXPECT_EQ(agc({"run", "unused.ag", "--fix", "p"}), "p: applied 1 fix\n(0)");
    EXPECT_EQ(scratch.read("p"), "var total use total");
}

TEST_F(Fixes, WhatIsLeftIsReportedWhereItNowStands) {
    EXPECT_EQ(fixed("drop\nuse nothing\n"), "use nothing\n");
    EXPECT_THAT(said, AllOf(StartsWith("p: applied 1 fix\np:1:5: error: unknown"), EndsWith("(1)")));
}

TEST_F(Fixes, ThoseThatNeverEndAreNotKept) {
    EXPECT_EQ(fixed("grow a"), "grow a");
    EXPECT_THAT(said, StartsWith("p: fixes are left after the limit of 16 rounds\n"));
}

TEST_F(Fixes, NoneIsMadeBesideASyntaxErrorOrLeadsToOne) {
    EXPECT_EQ(fixed("drop\nvar a\nvar b\nvar c )"), "drop\nvar a\nvar b\nvar c )");
    EXPECT_EQ(fixed("harm"), "harm");
    EXPECT_THAT(said, StartsWith("p: fixes are left, because they would cause a syntax error\n"));
}

TEST_F(Fixes, ManyFilesOneOfThemTwiceAndOneMissing) {
    scratch.write("a", "drop var a");
    scratch.write("b", "var b drop");
    EXPECT_EQ(agc({"run", "mend.ag", "--fix", "a", "b", "a", "gone"}),
              "a: applied 1 fix\nb: applied 1 fix\nagc: error: cannot read 'gone': No such file or directory\n(2)");
    EXPECT_EQ(scratch.read("a") + scratch.read("b"), "var avar b");
    EXPECT_THAT(agc({"run", "mend.ag", "--fix", "-"}), HasSubstr("'-' is not a file"));
}

TEST_F(Fixes, AProjectIsChangedWholeOrNotAtAll) {
    namespace fs = std::filesystem;
    const Words command{"run", "mend.ag", "--fix", "--together", "a", "b"};
    scratch.write("a", "drop var count");
    fs::permissions(scratch.write("b", "use cuont\r\n"), fs::perms(0444));
    EXPECT_THAT(agc(command), AllOf(StartsWith("agc: error: cannot write 'b': it is read-only\n"), EndsWith("(2)")));
    EXPECT_EQ(scratch.read("a"), "drop var count");
    fs::permissions(scratch.path("b"), fs::perms(0644));
    EXPECT_EQ(agc(command), "a: applied 1 fix\nb: applied 1 fix\n(0)");
    EXPECT_EQ(scratch.read("a") + scratch.read("b"), "var countuse count\r\n");
}

TEST_F(Fixes, AreNoPartOfASnapshot) {
    scratch.write("mend.test.ag", "suite \"programs\";");
    scratch.write("programs/p", "var count use cuont");
    scratch.write("programs/p.expected",
                  "1:15-1:20: error: unknown name 'cuont'; did you mean 'count'? [unknown-name]\n");
    EXPECT_EQ(agc({"test", "mend.ag"}), "tests: 1 passed, 0 failed\n(0)");
}

TEST_F(Fixes, ASpecGetsWhatItMeant) {
    scratch.write("s.ag",
                  "language s;\r\nimport \"checks\";\r\ntokne id = /a/;\r\ntype whole;\r\nsyn size: Itn;\r\n"
                  "Start : Itme1* { Start.size = length(Item1.type); } ;\r\nItem : id { Item.tpye = whoel; } ;");
    EXPECT_EQ(agc({"check", "--fix", "s.ag"}), "s.ag: applied 7 fixes\n(0)");
    EXPECT_EQ(scratch.read("s.ag"),
              "language s;\r\nimport \"checks.ag\";\r\ntoken id = /a/;\r\ntype whole;\r\nsyn size: Int;\r\n"
              "Start : Item1* { Start.size = len(Item1.type); } ;\r\nItem : id { Item.type = whole; } ;");
}

} // namespace
} // namespace ag
