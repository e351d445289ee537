#include "tests/ag/cli/agc_fixture.hpp"

#include "ag/explain/page.hpp"

#include <gmock/gmock.h>

namespace ag {
namespace {

using ::testing::EndsWith, ::testing::HasSubstr;

constexpr std::string_view cells = R"(language cells;
import "checks.ag";
token id = /[a-zé]+/;
token num = /[0-9]+/;
skip /[ \n]+/;
left '+';
type int, bool;
inh inLoop: Bool = false;
chain next: Int = 0;
names vars { type: Type; cell: Int; }
builtin yes { type = bool; cell = 0; }
Program : S* ;
S : @let 'let' id '=' E { declare id; id.type = E.type; id.cell = S.next; S.next = S.next + 1; }
  | @loop 'loop' S1 { S1.inLoop = true; }
  | @block '{' S1* '}'
  | @go 'go' { require !S.inLoop else "not in a loop"; }
  | @all 'all' (E % ',') { for e in E { expect(e, int); } }
  ;
E : num { E.type = int; }
  | @name id { E.type = id.type; }
  | @sum E1 '+' E2 { E.type = E1.type == int ? E2.type : typeError; }
  ;
)";

class Explain : public Agc {
protected:
    Explain() { scratch.write("cells.ag", cells); }

    std::string explain(std::string_view program, const std::string& place, Words options = {}) {
        scratch.write("p", program);
        options.insert(options.begin(), {"explain", "cells.ag", "p" + place});
        return agc(options);
    }
};

TEST_F(Explain, FollowsChildrenAndNames) {
    EXPECT_EQ(explain("let é = 1\nlet b = é + é", ":2:11"), R"(E.type = int  for `é + é` at 2:9
│ by E@sum (cells.ag:21): E.type = E1.type == int ? E2.type : typeError
├─ E1.type = int  for `é` at 2:9
│  │ by E@name (cells.ag:20): E.type = id.type
│  └─ id.type = int  for `é` declared at 1:5
│     │ by S@let (cells.ag:13): id.type = E.type
│     └─ E.type = int  for `1` at 1:9
│          by E : num (cells.ag:19): E.type = int
└─ E2.type = int  for `é` at 2:13
   │ by E@name (cells.ag:20): E.type = id.type
   └─ id.type = int  for `é` declared at 1:5  (see above)
(0))");
}

TEST_F(Explain, ShowsTheFailedCheckAndNotTheBranchThatDidNotRun) {
    EXPECT_THAT(explain("let a = yes + 1", ":1:9"), EndsWith(R"(
the rule  for `yes + 1` at 1:9
│ by E@sum (cells.ag:21): E.type = E1.type == int ? E2.type : typeError
│ failed: E1.type == int is false (cells.ag:21)
└─ E1.type = bool  for `yes` at 1:9
   │ by E@name (cells.ag:20): E.type = id.type
   └─ id.type = bool  ('yes' is predeclared)
(1))"));
}

TEST_F(Explain, FollowsAnInheritedValueUp) {
    EXPECT_THAT(explain("loop { { go } }", ":1:10"), EndsWith(R"(
└─ S.inLoop = true
     by S@loop (cells.ag:14): S1.inLoop = true
(1))"));
}

TEST_F(Explain, FollowsAChainBackToTheRoot) {
    EXPECT_EQ(explain("{ let a = 1 } go let b = 1", ":1:22", {"--attribute", "cell"}),
              R"(b.cell = 1  for `b` declared at 1:22
│ by S@let (cells.ag:13): id.cell = S.next
└─ S.next = 1
   │ by S@let (cells.ag:13): S.next = S.next + 1
   └─ S.next = 0
        by the root (cells.ag:9): next starts as 0
(0))");
}

TEST_F(Explain, LooksIntoASharedCheck) {
    const std::string text = explain("all 1, yes", ":1:8");
    EXPECT_THAT(text, HasSubstr("│ failed: fits(wanted, e.type) is false (checks.ag:"));
    EXPECT_THAT(text, HasSubstr("─ e.type = bool  for `yes` at 1:8\n"));
}

TEST_F(Explain, ShowsTheCauseOfTheCheckersOwnErrors) {
    EXPECT_THAT(explain("let a = b", ":1:9"), EndsWith("└─ id.type = ?  (no entry was found)\n(1)"));
    EXPECT_THAT(explain("go = go", ":1:4"), EndsWith("No rule of the spec is behind this.\n(1)"));
}

TEST_F(Explain, ShowsBothDeclarationsOfADuplicate) {
    EXPECT_THAT(explain("let a = 1 let a = yes", ":1:15", {"--steps", "1"}), HasSubstr(R"(
this declaration  for `a` at 1:15
│ by S@let (cells.ag:13): declare id
│ failed: 'a' is not new among the vars of its scope
├─ a.type = bool  for `a` declared at 1:15 ...
└─ a.cell = 1  for `a` declared at 1:15 ...

the earlier declaration  for `a` at 1:5
│ by S@let (cells.ag:13): declare id
├─ a.type = int  for `a` declared at 1:5 ...
)"));
}

TEST_F(Explain, NamesTypeVariablesOnceAndSaysWhatFixedThem) {
    scratch.write("cells.ag", R"(language cells;
token id = /[a-z]+/;
skip / /;
type int, pair(left: Type, right: Type);
syn type: Type;
names vars { type: Type; }
S : 'def' id P* ':' U* { declare id; scope over P, U; id.type = generalize(pair(P[1].type, P[0].type)); } ;
P : id { declare id; id.type = fresh(); P.type = id.type; } ;
U : @int id { require unify(id.type, int); }
  | @try id '?' { require !unify(pair(id.type, int), pair(int, pair(int, int))); } ;
)");
    const std::string text = explain("def f x y :", ":1:5");
    EXPECT_THAT(text, HasSubstr("f.type = pair('a, 'b)"));
    EXPECT_THAT(explain("def f x y :", ":1:7"), HasSubstr("x.type = 'b"));
    EXPECT_EQ(explain("def f x y : x? x x", ":1:7", {"--steps", "1"}), R"(x.type = int  for `x` declared at 1:7
│ by P : id (cells.ag:8): id.type = fresh()
└─ fixed by a use  for `x` at 1:16 ...
Lines that end in '...' go on: explain their place, or raise --steps.
(0))");
}

TEST_F(Explain, StaysShortOnALargeProgram) {
    std::string program = "all 1";
    for (int i = 0; i < 20000; ++i) program += " + 1";
    EXPECT_EQ(explain(program, ":1:80003", {"--steps", "1"}),
              R"(E.type = int  for `1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1...` at 1:5
│ by E@sum (cells.ag:21): E.type = E1.type == int ? E2.type : typeError
├─ E1.type = int  for `1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1...` at 1:5 ...
└─ E2.type = int  for `1` at 1:80005 ...
Lines that end in '...' go on: explain their place, or raise --steps.
(0))");
    program = "all yes";
    for (int i = 0; i < 100; ++i) program += ", 1";
    EXPECT_THAT(explain(program, ":1:5"), EndsWith("└─ and 87 more\n(1)"));
    EXPECT_THAT(explain(program + ", yes", ":1:310"), HasSubstr("├─ e.type = bool  for `yes` at 1:310"));
}

TEST_F(Explain, SaysThatItCannotCallAnExternFunction) {
    scratch.write("cells.ag", std::string(cells) + "extern fn host(): Type;\nE |= '$' { E.type = host(); } ;");
    EXPECT_EQ(explain("let a = $", ":1:5"), "agc: warning: only an embedding program can supply the extern function "
                                            "'host', so here each call of it is an error and gives ?\n"
                                            R"(a.type = ?  for `a` declared at 1:5
│ by S@let (cells.ag:13): id.type = E.type
└─ E.type = ?  for `$` at 1:9
   │ by E : '$' (cells.ag:24): E.type = host()
   └─ host() = ?
(1))");
}

TEST_F(Explain, RefusesWhatItCannotAnswer) {
    EXPECT_EQ(explain("go", ":1"), "agc: error: 'p:1' is not of the form FILE:LINE:COLUMN\n(2)");
    EXPECT_EQ(explain("go", ":2:1"), "agc: error: 'p' has no line 2\n(2)");
    EXPECT_EQ(explain("go", ":1:4"), "agc: error: line 1 of 'p' has no column 4\n(2)");
    EXPECT_EQ(explain("go", ":1:1"), "Nothing at this place has an attribute.\n(0)");
    EXPECT_EQ(explain("go", ":1:1", {"--steps", "1001"}), "agc: error: --steps takes 1 to 1000\n(2)");
    EXPECT_EQ(explain("go", ":1:1", {"--attribute", "tpye"}),
              "agc: error: the spec has no attribute 'tpye'; did you mean 'type'?\n(2)");
    EXPECT_EQ(explain("go", "", {"--html", "-o", "./p"}), "agc: error: the output would overwrite 'p'\n(2)");
    EXPECT_EQ(explain(std::string(explain::maxPageProgram, ' '), "", {"--html", "-o", "page"}), "(0)");
    EXPECT_EQ(explain(std::string(explain::maxPageProgram + 1, ' '), "", {"--html"}),
              "agc: error: a page takes a program of at most 128 KiB; leave out --html\n(2)");
}

TEST_F(Agc, StartsALanguageButOverwritesNothing) {
    EXPECT_THAT(agc({"new", "my_2"}), EndsWith("next: cd my_2 && agc test my_2.ag\n(0)"));
    EXPECT_EQ(agc({"check", "my_2/my_2.ag"}), "(0)");
    scratch.write("my_2/my_2.ag", "mine");
    EXPECT_EQ(agc({"new", "my_2"}), "agc: error: 'my_2' already exists\n(2)");
    EXPECT_EQ(scratch.read("my_2/my_2.ag"), "mine");
}

TEST_F(Agc, RefusesANameThatNoLanguageCanHave) {
    const std::string spelling = "use ASCII letters, digits and '_', and start with a letter";
    for (const auto& [name, reason] :
         std::vector<std::pair<std::string, std::string>>{{"my-lang", spelling},
                                                          {"2d", spelling},
                                                          {"../up", spelling},
                                                          {"test", "CMake keeps that word for itself"},
                                                          {"checks", "the spec imports the library's checks.ag"},
                                                          {std::string(65, 'a'), "it is longer than 64 characters"}})
        EXPECT_EQ(agc({"new", name}),
                  "agc: error: '" + name + "' cannot be the name of a language: " + reason + "\n(2)");
    EXPECT_THAT(agc({"new", std::string(64, 'a')}), EndsWith("(0)"));
}

} // namespace
} // namespace ag
