// What the tools make of the names that tests/cases/names-*.ag check.
#include "tests/ag/cli/agc_fixture.hpp"

#include <gmock/gmock.h>

namespace ag {
namespace {

using ::testing::EndsWith, ::testing::HasSubstr;

class Names : public Agc {
protected:
    std::string runOn(const std::string& spec, std::string_view program, const Words& options) {
        scratch.write("p", program);
        Words words{"run", support::sourcePath("tests/cases/names-" + spec + ".ag")};
        words.insert(words.end(), options.begin(), options.end());
        words.emplace_back("p");
        return agc(words);
    }
};

TEST_F(Names, ASymbolIsListedOnceWithAllItsDeclarations) {
    EXPECT_EQ(runOn("declarators", "int a;\nint a;\n", {"--symbols"}),
              "at   namespace  name  type  times\n2:5  vars       a     int   2\n(0)");
    EXPECT_THAT(runOn("declarators", "int a;\nint a;\n", {"--symbols", "--format", "json"}),
                HasSubstr(R"("declarations":[{"endColumn":6,"endLine":1,)"));
}

TEST_F(Names, AnInterfaceKeepsRedeclarationsAndLateParts) {
    EXPECT_EQ(
        runOn("declarators", "struct s *p; struct s *p; struct s { int x; }; struct t *q;", {"--export", "a.agi"}),
        "(0)");
    EXPECT_EQ(runOn("declarators", "struct s *p; int a = p->.x;", {"--import", "a.agi"}), "(0)");
    EXPECT_THAT(runOn("declarators", "int a = q->.x;", {"--import", "a.agi"}), HasSubstr("struct t is incomplete"));
    EXPECT_EQ(runOn("declarators", "struct t { int x; }; int a = q->.x;", {"--import", "a.agi"}), "(0)");
}

TEST_F(Names, AnInterfaceKeepsAllBases) {
    EXPECT_EQ(
        runOn("in-order", "class a { x = 1; } class b { y = 1; } class c extends a, b { }", {"--export", "a.agi"}),
        "(0)");
    EXPECT_EQ(runOn("in-order", "use c.x; use c.y;", {"--import", "a.agi"}), "(0)");
    EXPECT_THAT(runOn("in-order", "use c.z;", {"--import", "a.agi"}), EndsWith("(1)"));
}

TEST_F(Names, AnExplanationLeadsToTheRuleAboveTheToken) {
    scratch.write("p", "int *a; int b = a;");
    EXPECT_THAT(agc({"explain", support::sourcePath("tests/cases/names-declarators.ag"), "p:1:17"}),
                HasSubstr("Declarator.name.type = Declarator.type"));
}

} // namespace
} // namespace ag
