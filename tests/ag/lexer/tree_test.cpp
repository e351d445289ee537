// What the typed tree and an editor make of the specs tests/cases/tokens-*.ag.

#include "ag/pipeline.hpp"
#include "tests/support/paths.hpp"

#include <agrt/api/check.hpp>
#include <agrt/diagnostics/render.hpp>
#include <agrt/lsp/checker_service.hpp>
#include <gtest/gtest.h>

namespace ag::test {
namespace {

struct Case {
    explicit Case(const std::string& name)
        : analysis(analyse(agrt::Source::read(support::sourcePath("tests/cases/tokens-" + name + ".ag")), {})),
          language(interpreterOf(analysis)) {}

    [[nodiscard]] agrt::Result check(const std::string& text) const {
        agrt::CheckOptions options;
        options.tree = true;
        return agrt::check(language, {"t", text}, options);
    }
    [[nodiscard]] auto study(const std::string& text) const {
        return agrt::lsp::checkerService(language, {}).study({"t", text});
    }

    Analysis analysis;
    interpret::Interpreter language;
};

TEST(TokensInTheTree, LayoutIsLeftOut) {
    const Case spec("indentation");
    const agrt::Result result = spec.check("if a:\n  b # c\n\n  (c)\n\na\n");
    const agrt::TreeNode block = result.tree().root()->children().front().child("Block1");
    EXPECT_EQ(block.children("Stmt").front().text(), "b");
    EXPECT_EQ(block.children("Stmt").back().text(), "(c)");
    EXPECT_TRUE(block.tokens().empty());
    EXPECT_TRUE(block.tokens("INDENT").empty());
}

TEST(TokensInTheTree, ASplitOperatorIsWholeAndASoftKeywordAName) {
    const Case split("split");
    const agrt::Result shift = split.check("print a >> 2;");
    EXPECT_EQ(shift.tree().root()->children().front().child("E").token("op").text, ">>");
    const Case soft("soft-keywords");
    const agrt::Result declaration = soft.check("var from;");
    EXPECT_EQ(declaration.tree().root()->children().front().token("id").symbol().name(), "from");
}

TEST(TokensInTheEditor, HoverShowsADocComment) {
    const Case spec("skipped-text");
    const std::string text = "/// Of f.\nfn f(var x;)";
    const auto insight = spec.study(text);
    EXPECT_TRUE(insight->hover(text.find("f("))->text.ends_with("\n\nOf f."));
    EXPECT_EQ(insight->hover(text.find("x;"))->text.find("Of f."), std::string::npos);
}

TEST(TokensInTheEditor, NamesAreSuggestedUnderALayout) {
    const Case spec("indentation");
    std::string names;
    for (const agrt::lsp::Suggestion& each : spec.study("if 1:\n  \n")->suggestions(8))
        if (each.kind != "keyword") names += each.name;
    EXPECT_EQ(names, "abc");
}

TEST(LineMarkers, ReachTheDiagnosticsOfACheck) {
    const Case spec("skipped-text");
    const agrt::Result result = spec.check("# 40 \"a.h\"\n\nextension\n# 7 \"b.h\"\n\n\nvar ;");
    ASSERT_EQ(result.diagnostics().size(), 2U);
    EXPECT_EQ(agrt::describe(result.diagnostics()[0].where), "a.h:41:1");
    EXPECT_EQ(agrt::describe(result.diagnostics()[1].where), "b.h:9:5");
}

} // namespace
} // namespace ag::test
