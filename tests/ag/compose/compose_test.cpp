#include "ag/compose/compose.hpp"

#include "ag/compose/imports.hpp"
#include "tests/support/scratch.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace {

class Compose : public testing::Test {
protected:
    Compose() { files.write("base.ag", "language base; S : @one a { S.x = 1; } ; fn f(): Int = 1;"); }

    /// Gives the errors, each with its file and the text that it marks.
    std::string compose(const std::string& root) {
        agrt::Diagnostics diagnostics;
        composed = ag::composeSpec(agrt::Source::read(files.write("root.ag", root)), {files.path("lib")}, diagnostics);
        std::string errors;
        for (const auto& [where, code, message, notes, severity, fixes] : diagnostics)
            errors += fmt::format("{} <{}> {}\n", where.source->name().substr(files.folder().size() + 1), where.text(),
                                  message);
        return errors;
    }

    support::Scratch files;
    ag::Composed composed;
};

TEST_F(Compose, ADiamondIsMergedOnceWithImportsFirst) {
    files.write("lib/words.ag", "token a = /a/;");
    files.write("sub/left.ag", R"(import "../base.ag"; S |= b; refine S@one { S.x = 2; })");
    files.write("right.ag", R"(import "base.ag"; R : c; S |= R; refine S@one { S.y = 3; })");
    ASSERT_EQ(compose(R"(language root; T : S; import "words.ag"; import "sub/left.ag"; import "right.ag";
                         refine S@one { S.x = 4; })"),
              "");
    const auto& spec = composed.spec;
    EXPECT_EQ(composed.sources.size(), 5U);
    EXPECT_EQ(composed.sources.front()->name(), files.path("root.ag"));
    EXPECT_EQ(spec.language.text, "root");
    EXPECT_EQ(spec.tokens.size(), 1U);
    ASSERT_EQ(spec.nonterminals.size(), 3U);
    EXPECT_EQ(spec.nonterminals[0].name.text, "S");
    ASSERT_EQ(spec.nonterminals[0].alternatives.size(), 3U);
    std::string refinements;
    for (const auto& refinement : spec.nonterminals[0].alternatives[0].refinements)
        refinements += refinement.block.where.text();
    EXPECT_EQ(refinements, "{ S.x = 2; }{ S.y = 3; }{ S.x = 4; }");
}

TEST_F(Compose, AFileMayChangeWhatItDefinesLater) {
    ASSERT_EQ(compose("B |= b; refine fn g(): Int = 2; A : B; B : a; fn g(): Int = 1;"), "");
    EXPECT_EQ(composed.spec.nonterminals.at(0).name.text, "A");
    EXPECT_TRUE(composed.spec.functions.at(1).refines);
}

TEST_F(Compose, Errors) {
    files.write("loop.ag", R"(import "root.ag";)");
    files.write("other.ag", R"(import "base.ag"; refine fn f(): Int = 2; refine S@one { S.x = 2; })");
    files.write("lets.ag", R"(import "base.ag"; refine S@one { let n = 1; })");
    files.write("more_lets.ag", R"(import "base.ag"; refine S@one { let n = 2; })");
    files.write("rival.ag", R"(import "base.ag"; refine fn f(): Int = 3; refine S@one { S.x = 3; })");
    for (const auto& [text, errors] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"(import "bsae.ag"; X |= a;)", "root.ag <\"bsae.ag\"> cannot find 'bsae.ag' beside this spec or in the "
                                              "library; did you mean 'base.ag'?\n"},
             {R"(import "loop.ag";)",
              "loop.ag <\"root.ag\"> the imports form a cycle: root.ag -> loop.ag -> root.ag\n"},
             {"Stmt : a; Stmts |= b;",
              "root.ag <Stmts> there is no nonterminal 'Stmts' to extend; did you mean 'Stmt'?\n"},
             {"refine S@ones {}", "root.ag <ones> 'S' has no alternative labelled 'ones'; did you mean 'one'?\n"},
             {"refine rule expect() {}", "root.ag <expect> there is no rule 'expect' to refine\n"},
             {"S : b;", "root.ag <S> the nonterminal 'S' is already defined; write 'S |= ...' to add alternatives\n"},
             {"S |= @one b;", "root.ag <one> 'S' already has an alternative labelled 'one'\n"},
             {R"(import "lets.ag"; import "more_lets.ag";)",
              "more_lets.ag <n> two specs replace 'n' in S@one, and neither imports the other\n"},
             {R"(import "other.ag"; import "rival.ag";)",
              "rival.ag <f> two specs replace the function 'f', and neither imports the other\n"
              "rival.ag <S.x> two specs replace 'S.x' in S@one, and neither imports the other\n"},
         })
        EXPECT_EQ(compose("import \"base.ag\"; " + text), errors);
}

TEST_F(Compose, ImportDepthIsLimited) {
    for (std::size_t n = 0; n < ag::maxImportDepth; ++n)
        files.write(fmt::format("{}.ag", n), fmt::format("import \"{}.ag\";", n + 1));
    files.write(fmt::format("{}.ag", ag::maxImportDepth), "");
    EXPECT_EQ(compose("import \"1.ag\";"), "");
    EXPECT_EQ(compose("import \"0.ag\";"), "99.ag <\"100.ag\"> imports nest deeper than the limit of 100\n");
}

} // namespace
