#include "tests/ag/grammar/planned.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace ag::grammar {
namespace {

TEST(Routines, SharePrefixesAsFarAsAllowed) {
    const std::string grammar = "S : 'a' id 'b' | 'a' id 'c' | 'a' num | 'd' ;";
    const Planned shared(grammar);
    EXPECT_EQ(shared.routines(), "S: ({a (id (.2 b #0 | .2 c #1) | .1 num #2)} | {.0 d #3})\n");
    EXPECT_EQ(shared.plan().owners, (std::vector<std::vector<int>>{{0}, {0}, {2}, {}}));
    EXPECT_EQ(Planned(grammar, 1).routines(), "S: ({a (.1 id .2 b #0 | .1 id .2 c #1 | .1 num #2)} | {.0 d #3})\n");
    EXPECT_EQ(Planned(grammar, -1).plan().frames.size(), 4);
}

TEST(Routines, ShareNothingLabelledOtherwiseOrAvoided) {
    EXPECT_EQ(Planned("S : k='a' 'b' | 'a' 'c' | 'a' 'd' avoid ;").routines(),
              "S: ({.0 a .1 b #0} | {.0 a .1 c #1} | {.0 a .1 d #2})\n");
}

TEST(Routines, LowerRepetitions) {
    EXPECT_EQ(Planned("S : 'a'? (id | 'b' 'c')* (num % ',') 'd'+ ;").routines(),
              "S: {.0 (a | ) .1 (id | b c)* .2 (num % ,)+ .3 (d)+ #0}\n");
}

TEST(Routines, GiveLastOperandsTheirLevels) {
    EXPECT_EQ(Planned("left '+'; left '*'; right NEG; E : id | '-' E1 prec NEG | '(' E1 ')' | E1 ('+' | '*') E2 ;")
                  .routines(),
              "E: ({.0 id #0} | {.0 - .1 E^3 #1} | {.0 ( .1 E .2 ) #2}) ({.0 left .1 +/* .2 E^-1 #3})*\n");
    EXPECT_EQ(Planned("left '+'; right 'then' 'else'; E : id | 'then' E1 ('else' E2)? | E1 '+' E2 ;").routines(),
              "E: ({.0 id #0} | {.0 then .1 E^2 .2 (else E^2 | ) #1}) ({.0 left .1 + .2 E^1 #2})*\n");
}

TEST(Routines, ShareAnOperandThatEveryOperatorJoins) {
    EXPECT_EQ(Planned("right 'if' 'else'; left '+'; E : id | 'if' E1 | 'if' E1 'else' E2 | E1 '+' E2 ;").routines(),
              "E: ({.0 id #0} | {if E (#1 | .2 else .3 E #2)}) ({.0 left .1 + .2 E^2 #3})*\n");
}

TEST(Routines, ShareTailsOnlyPastTheLeftOperand) {
    EXPECT_EQ(Planned("E : id | E1 '.' id | E1 '.' num | E1 '!' ;").routines(),
              "E: {.0 id #0} ({left . (.2 id #1 | .2 num #2)} | {.0 left .1 ! #3})*\n");
}

TEST(Routines, InlineIndirectLeftRecursion) {
    const Planned planned("S : P ; P : id | (R '.')? id '!' ; R : P | 'super' ;");
    EXPECT_EQ(planned.routines(), "S: {.0 P #0}\n"
                                  "P: ({.0 id #1} | {.0 (R_first . | ) .1 id .2 ! #2}) ({.0 R_rest . .1 id .2 ! #2})*\n"
                                  "R: ({.0 P #3} | {.0 super #4})\n"
                                  "R_first: {.0 super #4}\n"
                                  "R_rest: {.0 left #3}\n");
    EXPECT_TRUE(planned.plan().routines[4].takesLeft);
    EXPECT_TRUE(planned.accepts("super . id ! . id !"));
    EXPECT_FALSE(planned.accepts("super"));
}

TEST(Routines, ApplyPrecedenceThroughAnotherNonterminal) {
    const Planned planned("nonassoc '<'; E : id | Less ; Less : E1 '<' E2 ;");
    EXPECT_TRUE(planned.accepts("id < id"));
    EXPECT_FALSE(planned.accepts("id < id < id"));
}

TEST(Routines, KnowWhetherTheyRecurse) {
    const Planned planned("S : A B ; A : id | A1 '!' ; B : '(' B1? ')' ;");
    EXPECT_FALSE(planned.plan().routines[1].recursive);
    EXPECT_TRUE(planned.plan().routines[2].recursive);
}

TEST(Decisions, SettleGreedWithOneToken) {
    for (const char* grammar :
         {"S : id | 'if' S1 ('else' S2)? ;", "S : id | 'if' S1 | 'if' S1 'else' S2 ;",
          "left '+'; left '*'; E : id | '(' E1 ')' | E1 '+' E2 | E1 '*' E2 ;",
          "S : Group* ; Group : Dec+ | 'var' ; Dec : 'type' id ;", "S : 'begin' (id? % ';') 'end' ;"})
        EXPECT_TRUE(Planned(grammar).needsOneTokenOnly()) << grammar;
}

TEST(Decisions, LoopOverRegularPrefixes) {
    const Planned planned("S : T id ';' | T id '(' ')' ; T : id | T1 '[' ']' ;", -1);
    EXPECT_EQ(planned.verdict(0, "id [ ] [ ] [ ] [ ] id ("), "branch 1 after 11");
    EXPECT_EQ(planned.verdict(0, "id id ;"), "branch 0 after 3");
    EXPECT_EQ(planned.topDecision(0).states.size(), 4);
}

TEST(Decisions, TryNestedPrefixesLongestFirst) {
    const Planned planned("E : L | id '[' E1 ']' 'of' E2 | '(' E1 ')' ; L : id | L1 '[' E ']' ;");
    EXPECT_EQ(planned.verdict(0, "id [ id ] of"), "branch 1 after 5");
    EXPECT_EQ(planned.verdict(0, "id [ ( ( ("), "trial of 1 0 after 3");
    EXPECT_TRUE(planned.accepts("id [ ( ( id ) ) ] of id [ ( id ) ] [ id ]"));
}

TEST(Decisions, LetAViableBranchBeatAnAvoidedOne) {
    const Planned planned("left '-'; E : id | '-' E1 | '(' E1 ')' | '(' id ')' E1 prec '-' avoid | E1 '-' E2 ;");
    EXPECT_EQ(planned.verdict(0, "( id ) -"), "branch 2 after 4");
    EXPECT_EQ(planned.verdict(0, "( id ) id"), "branch 3 after 4");
}

TEST(Decisions, SendBadInputToTheEmptyBranchOrATrial) {
    const Planned planned("S : A B 'z' ; A : 'a' 'b' | 'a' 'c' ; B : 'b' | ;", -1);
    EXPECT_EQ(planned.verdict(1, "z"), "fail");
    EXPECT_EQ(planned.verdict(1, "a z"), "trial of 0 1 after 2");
    EXPECT_EQ(planned.verdict(2, "a"), "branch 1 after 1");
}

TEST(Decisions, PreferTheEndOfAProgramToTheEndOfAFragment) {
    EXPECT_TRUE(Planned("S : Names id ; Names : id* ;").accepts("id id"));
}

TEST(Decisions, SayWhatTheyExpect) {
    const Planned planned("S : E | id '=' | 'if' 'x' ; E \"an expression\" : num | id | '(' E1 ')' ;");
    EXPECT_EQ(planned.topDecision(0).expected, "");
    EXPECT_EQ(planned.topDecision(1).expected, "an expression");
    EXPECT_EQ(planned.topDecision(1).cheapestToken, planned.tokens("num").front());
}

TEST(Errors, AreLocatedAndExplained) {
    const std::pair<const char*, const char*> cases[] = {
        {"S : A ; A : 'a' B ; B : 'b' A ;",
         "<A> 'A' can never match: each of its alternatives needs another 'A' or 'B'\n"},
        {"S : id ; A : num ;", "<A> 'A' cannot be reached from the start, 'S'\n"},
        {"S : A* ; A : id? ;", "<A> this can match nothing, so it could be repeated for ever\n"},
        {"S : id? % (';'?) ;", "<id?> this can match nothing, so it could be repeated for ever\n"},
        {"E : id | E1 '!'? ;",
         "<E1 '!'?> this alternative can match its left operand and nothing more, so it could apply for ever\n"},
        {"A : id | '-'? B ; B : A '!' ;",
         "<B> the left recursion A -> B -> A is hidden in a repetition or behind something that can match nothing; "
         "write an alternative that starts with 'B'\n"},
        {"A : id | A1 'a' A2 | B 'b' ; B : B1 'c' B2 | A 'd' ;",
         "<A> no one nonterminal lies on every cycle of this left recursion, which has A -> A and B -> B; that allows "
         "operators in only one of them, and 4 further loops (maxInnerLoops), so merge two of them\n"},
        {"E : id | E1 '+' E2 ;",
         "<E1 '+' E2> '+' has no precedence, so `id + id + id` can be grouped in two ways; add a "
         "line such as `left '+';` or `right '+';`\n"},
        {"right '-'; E : id | '-' E1 | E1 '!' ;",
         "<E1 '!'> '!' has no precedence, so `- id !` can be grouped in two ways; add a line such as `left '!';` or "
         "`right '!';`\n"},
        {"E : id | E1 E2 ;",
         "<E1 E2> the last operand has no precedence, so `id id id` can be grouped in two ways; end "
         "the alternative with `prec NAME` and list NAME in a `left`, `right` or `nonassoc` line\n"},
        {"S : id | id avoid ;",
         "<id> this can never be chosen: wherever it matches, something longer or not marked `avoid` does too\n"},
        {"S : id* id1 id2 greedy ;", "<id*> this repetition is greedy and always takes what should follow it\n"},
        {"S : A 'x' | id B ; A : id num ; B : num 'x' ;",
         "<id B> two alternatives match `id num x`; remove the overlap, or mark one with `avoid`\n"
         "  <A 'x'> this is the other\n"},
        {"S : A | B ; A : '(' A1 ')' | id ; B : '(' '(' '(' '(' '(' '(' id ')' ')' ')' ')' ')' ')' ;",
         "<B> two alternatives match `( ( ( ( ( ( id ) ) ) ) ) )`; remove the overlap, or mark one with `avoid`\n"
         "  <A> this is the other\n"},
        {"S : A? 'x' ; A : id* ;", "<A> this can match nothing, which cannot be told from its absence; drop the `?`\n"},
    };
    for (const auto& [grammar, expected] : cases) EXPECT_EQ(Planned(grammar).diagnostics(), expected) << grammar;
}

TEST(Errors, LeaveOutAmbiguityThatGreedSettles) {
    EXPECT_EQ(Planned("S : id | 'if' S1 | 'if' S1 'else' S2 ;", -1).diagnostics(), "");
}

TEST(Limits, ExponentialGrammarsFallBackOnTrials) {
    std::string grammar;
    for (int level = 0; level < 16; ++level)
        grammar += fmt::format("N{0}_ : N{1}_ 'a' | N{1}_ 'b' ;", level, level + 1);
    const Planned planned(grammar + "N16_ : id ;", -1);
    EXPECT_EQ(planned.diagnostics(), "");
    EXPECT_EQ(planned.verdict(0, "id"), "trial of 0 1 after 1");
}

TEST(Limits, GrammarSize) {
    std::string grammar = "S :";
    for (int symbol = 1; symbol < maxGrammarSize; ++symbol) grammar += " 'a'";
    EXPECT_EQ(Planned(grammar + ";").diagnostics(), "");
    EXPECT_EQ(Planned(grammar + "| 'b' ;").diagnostics(),
              "<'b'> the grammar has more than 8000 alternatives and symbols (maxGrammarSize)\n");
}

} // namespace
} // namespace ag::grammar
