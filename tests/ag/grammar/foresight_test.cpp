#include "tests/ag/grammar/lua.hpp"
#include "tests/ag/grammar/planned.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace ag::grammar {
namespace {

using ::testing::HasSubstr;

TEST(Greed, ChoosesOnlyAmongCompleteParses) {
    const std::pair<const char*, const char*> cases[] = {
        {"P : D* ; D : 'func' id '(' ')' id1? | id id1 ';' ;", "func id ( ) id id ;"},
        {"P : S* ; S : Name '.' id '(' ')' ';' | 'new' Name '(' ')' ';' ; Name : id | Name1 '.' id ;",
         "id . id . id ( ) ; new id . id ( ) ;"},
        {"P : S* ; S : 'print' List ';' | 'move' List ',' id ';' ; List : id % ',' ;",
         "move id , id ; print id , id ;"},
        {"S : 'print' List ';' | 'move' List ',' id ';' ; List : id | id ',' List1 ;", "move id , id , id ;"},
        {"P : S* ; S : (Target % ',') '=' (E % ',') ';' ; Target : id | Prefix '.' id ; Prefix : id ('.' id1)* ;"
         "E : Prefix | num ;",
         "id . id , id = num , num ;"},
        {"S : id* id1 id2 id3 id4 id5 id6 ;", "id id id id id id id"},
        {"S : A 'x'* 'y' ; A : 'a' | 'a' 'x'+ 'z' avoid ;", "a x x x x x x x x x z y"},
        {"P : S* ; S : 'return' E? | id '=' E ; E : id | '(' E1 ')' ;", "return id = ( id )"},
    };
    for (const auto& [grammar, sentence] : cases) {
        for (const int sharable : {0, 9}) {
            const Planned planned(grammar, sharable);
            ASSERT_EQ(planned.diagnostics(), "") << grammar;
            EXPECT_TRUE(planned.accepts(sentence)) << grammar;
            EXPECT_EQ(planned.disagreement(100), "") << grammar;
        }
    }
}

TEST(Greed, CopiesOnlyTheRoutinesThatDependOnTheirCaller) {
    EXPECT_EQ(Planned("S : 'a' L ';' | 'b' L ',' id ';' ; L : N % ',' ; N : id ;").dump(),
              "S : #0('a' L_copy1 ';' | 'b' L ',' id ';')\n"
              "  #0: 'a' -> branch 0; 'b' -> branch 1; else fail\n"
              "L : #1(N % ',')+\n"
              "  #1: ',' -> state 1; else branch 1\n"
              "  #1 state 1: id -> state 2; else try 0, 1\n"
              "  #1 state 2: <end> ',' -> branch 0; else try 0, 1\n"
              "N : id\n"
              "L_copy1 : #2(N % ',')+\n"
              "  #2: ',' -> branch 0; else branch 1\n");
    EXPECT_EQ(Planned("left '+'; S : 'if' E S1 ('else' S2)? | E ';' ; E : id | E1 '+' E2 ;").plan().routines.size(), 2);
}

TEST(Greed, GivesAnElseToTheNearestIfThoughNoPrefixIsShared) {
    for (const char* grammar :
         {"P : S* ; S : id ';' | '{' S1* '}' | 'if' S1 | 'if' S1 'else' S2 | 'do' S1 'od' ;",
          "right 'if' 'else'; left '+'; P : E ; E : id | '(' E1 ')' | E1 '+' E2 | 'if' E1 | 'if' E1 'else' E2 ;"}) {
        const Planned planned(grammar, 0);
        ASSERT_EQ(planned.diagnostics(), "");
        EXPECT_EQ(planned.plan().routines.size(), 2);
        EXPECT_EQ(planned.disagreement(100), "");
    }
}

TEST(Greed, IsRefusedWhereNoBoundedLookAheadCanUndoIt) {
    EXPECT_THAT(Planned("S : 'a' S1 'a' | 'a' ;").diagnostics(), HasSubstr("a a a a a` would not parse"));
    EXPECT_EQ(Planned("S : A N 'x' ; A : 'a' | 'a' N 'y' avoid ; N : '(' N1 ')' | 'n' ;").diagnostics(),
              "<'a'> `a n y n x` would not parse, since no bounded look-ahead tells when this must give tokens back; "
              "if it never should, end the alternative with `greedy`\n");
}

TEST(Greed, IsNeverUndoneWhereTheAuthorSaysSo) {
    const Planned planned("P : D* ; D : 'func' id1? greedy | id id1 ';' ;");
    EXPECT_TRUE(planned.accepts("func id id id ;"));
    EXPECT_FALSE(planned.accepts("func id id ;"));
}

// Lua's manual says that an opening parenthesis goes on with the call before it.
TEST(Lua, MustSayThatACallIsGreedy) {
    EXPECT_THAT(Planned(fmt::format(luaGrammar, "")).diagnostics(), HasSubstr("id ( nil ) [ nil ] = nil` would not"));
    const Planned planned(fmt::format(luaGrammar, "greedy"));
    ASSERT_EQ(planned.diagnostics(), "");
    for (const char* sentence :
         {"id . id , id [ num ] . id = num , id . id", "id . id : id ( ) . id { id = id , id } id = - id ^ num",
          "; ( id ) . id = id ( id ) ( id ) return", "local id < id > = function ( id , ... ) id str end"})
        EXPECT_TRUE(planned.accepts(sentence)) << sentence;
    EXPECT_FALSE(planned.accepts("id = id ( id ) . id = num"));
}

TEST(LeftRecursion, MayNeedSeveralLoops) {
    const Planned planned("A : id | A1 'a' | B 'b' ; B : B1 'c' | A 'd' | num ;");
    ASSERT_EQ(planned.diagnostics(), "");
    EXPECT_TRUE(planned.accepts("num c b a d c c b"));
    EXPECT_EQ(planned.disagreement(100), "");
}

TEST(Precedence, RanksAnOperatorOfSeveralTokensOnItsLeftToo) {
    for (const std::string shift : {"E1 '>' '>' E2 prec SHIFT ;", "Op ; Op : E1 '>' '>' E2 prec SHIFT | E1 '!' E2 ;"}) {
        const Planned planned("nonassoc '>' '!'; left SHIFT; E : id | E1 '>' E2 | " + shift);
        ASSERT_EQ(planned.diagnostics(), "");
        EXPECT_TRUE(planned.accepts("id > id > > id"));
        EXPECT_TRUE(planned.accepts("id > > id > id"));
        EXPECT_FALSE(planned.accepts("id > id > > id > id"));
    }
}

} // namespace
} // namespace ag::grammar
