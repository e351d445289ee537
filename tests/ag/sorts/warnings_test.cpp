// Forms that are allowed but can hardly mean what their author thinks.

#include "tests/ag/sorts/fixture.hpp"

#include <gmock/gmock.h>

namespace sorts_test {
namespace {

using testing::MatchesRegex;

std::string warningsOf(const std::string& text) { return support::CheckedSpec(text + common).problems; }
std::string warningsInBlock(const std::string& rules) { return warningsOf("S : id E1 {" + rules + "};"); }

TEST(Warnings, APatternNameThatNothingReads) {
    for (const char* test : {"E1.type is float", "E1.type is array(_, float)", "[E1.type] is [float]",
                             "match E1.type { int => true, float => false }"})
        EXPECT_THAT(warningsInBlock(std::string("require ") + test + ";"),
                    MatchesRegex("<float> 'float' is no type or enum value, so it is a new name[^<]*"))
            << test;
    EXPECT_THAT(warningsInBlock("let wanted = int; require E1.type is array(_, wanted);"),
                MatchesRegex("<wanted> [^<]*"));
    EXPECT_EQ(warningsInBlock("require E1.type is array(_size, t) && t == int;"), "");
}

TEST(Warnings, ALookUpOfTheNameThatIsBeingDeclared) {
    const std::string declared = "declare id; id.type = int; ";
    EXPECT_THAT(warningsInBlock(declared + "require vars[id].hides is none;"),
                MatchesRegex("<vars.id.> this looks 'id' up where its own entry is not visible yet[^<]*"));
    EXPECT_THAT(warningsInBlock(declared + "require vars[id.text].type == int;"),
                MatchesRegex("<vars.id.text.> [^<]*"));
    EXPECT_THAT(warningsOf("fn typeOf(t: Token): Type = t.type; S : id {" + declared + "require typeOf(id) == int; };"),
                MatchesRegex("<id> this looks 'id' up[^<]*"));
    EXPECT_EQ(warningsInBlock(declared + "require vars[id]? is none && len(methods[id]) > 0;"), "");
    EXPECT_EQ(warningsInBlock("declare id hoisted; id.type = int; require vars[id].type == int;"), "");
}

TEST(Warnings, AScopeOverPartOfAGroup) {
    EXPECT_THAT(warningsOf("S : (id E1)* { declare id; id.type = int; scope over E1; };"),
                MatchesRegex("<scope over E1> a scope covers a group as a whole, so 'id' is declared in it too[^<]*"));
    EXPECT_EQ(warningsOf("S : (id E1)* { declare id; id.type = int; scope over id, E1; };"), "");
}

TEST(Mistakes, AnOnwardScopeCannotBeKept) {
    EXPECT_THAT(warningsInBlock("let s = scope onward;"), MatchesRegex("<scope onward> an onward scope gives[^<]*"));
}

} // namespace
} // namespace sorts_test
