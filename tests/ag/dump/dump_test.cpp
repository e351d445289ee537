#include "ag/dump/dump.hpp"
#include "tests/support/checked_spec.hpp"

#include <gtest/gtest.h>

namespace {

const char* const tiny = "language t; syn n: [Int];\nS : 'a' { S.n = [7]; } ;";

TEST(Dump, TheSyntaxTree) {
    EXPECT_EQ(ag::dump(support::CheckedSpec(tiny).composed.spec), R"(spec language="t"
  attributes[0] direction="syn"
    field name="n"
      sort form=list
        element[0] form=named name="Int"
      initial form=absent
  nonterminals[0] name="S"
    alternatives[0] where=2:5
      symbols[0] form=literal word="a"
      block form=block where=2:9
        operands[0] form=equation where=2:11
          operands[0] form=member word="n" where=2:11
            operands[0] form=name word="S" where=2:11
          operands[1] form=list where=2:17
            operands[0] form=number word="7" where=2:18
)");
}

TEST(Dump, TheModel) {
    EXPECT_EQ(ag::dump(support::CheckedSpec(tiny).spec), R"(spec name="t"
  tokens[0] form=special name="endOfFile" description="the end of the file" precedence=0
  tokens[1] form=special name="invalidToken" description="an invalid token" precedence=0
  tokens[2] form=literal name="a" description="'a'" precedence=0
  nonterminals[0] name="S" productions=[0] attributes=[0]
  productions[0] nonterminal=0 precedence=0 where=2:5
    items[0] form=tokens tokens=[2]
    rules[0] form=output target=0
      term op=list sort=list(integer) where=2:17
        operands[0] op=integer number=7 sort=integer where=2:18
  attributes[0] name="n" direction=synthesized sort=list(integer)
)");
}

} // namespace
