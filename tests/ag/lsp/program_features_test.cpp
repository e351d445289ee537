// The features of a language's server, on languages that are interpreted.

#include "ag/pipeline.hpp"

#include "tests/support/lsp_client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"

#include <agrt/api/check.hpp>
#include <agrt/cli/command_line.hpp>
#include <agrt/lsp/protocol.hpp>

#include <gtest/gtest.h>

namespace ag::lsp {
namespace {

using support::Json;
using support::LspClient;

interpret::Interpreter languageOf(const std::string& spec) {
    return interpreterOf(analyse(agrt::Source::read(support::sourcePath(spec)), {support::sourcePath("spec/lib")}));
}

class ProgramFeatures : public ::testing::Test {
protected:
    ProgramFeatures() {
        scratch.write("lib.edited", "/// Adds.\npub fn add(a: int) {}\npub let café = 1;\nlet secret = 2;\n");
    }

    Json answer(const std::string& method, const std::string& text, const Json& params = Json::object()) {
        return newClient().answerAt(method, "file://" + scratch.folder() + "/main.edited", text, params);
    }

    LspClient newClient() {
        static const interpret::Interpreter edited = languageOf("tests/cases/names-editor.ag");
        agrt::CheckerSettings settings;
        settings.folders = {scratch.folder()};
        return LspClient(agrt::serviceOf(other ? *other : edited, settings));
    }

    std::string joined(const std::string& method, const std::string& text, const char* field) {
        std::string all;
        for (const Json& item : answer(method, text)) all += item[field].get<std::string>() + ' ';
        return all;
    }

    std::string labels(const std::string& text) { return joined("completion", text, "label"); }
    Json hover(const std::string& text) { return answer("hover", text)["contents"]["value"]; }

    std::string renamed(const std::string& text, const std::string& name) {
        return LspClient::changesIn(answer("rename", text, {{"newName", name}}));
    }

    support::Scratch scratch;
    std::optional<interpret::Interpreter> other;
};

TEST_F(ProgramFeatures, CompletionHasKeywordsAndNothingPrivate) {
    EXPECT_EQ(labels("|"), "print fn if let match pub use ");
    EXPECT_EQ(labels("use lib; let a = lib.|"), "add café ");
    EXPECT_EQ(labels("let a: |"), "int ");
    for (const char* nothing : {"let |", "let a = 1 |", "// a |", "let s = \"a|\";"})
        EXPECT_EQ(labels(nothing), "") << nothing;
    EXPECT_EQ(answer("completion", "use lib; lib.a|")[0].dump(),
              R"({"detail":"fn add(int): int","kind":3,"label":"add"})");
}

TEST_F(ProgramFeatures, CompletionWorksInBrokenCode) {
    EXPECT_EQ(labels("fn f(p: int) {\n let a = p\n |\n}"), "a p print fn if let match pub use ");
    EXPECT_EQ(labels("use lib;\nlet a = 1\nlib.|"), "add café ");
    for (const std::string comma : {",", ""})
        EXPECT_EQ(labels("let a = 1; match a {\n Some(x) => x" + comma + "\n |\n};"), "Nothing Some ") << comma;
    EXPECT_EQ(labels("let a = 1; match a {\n Some(x) => |\n};"), "a print x match ");
}

TEST_F(ProgramFeatures, HoverIsWordedByTheSpec) {
    EXPECT_EQ(hover("fn f(a: int?) { if a { |a; } }"), "let a: int?\nhere: int");
    EXPECT_EQ(hover("fn f(a: int?) { |a; }"), "let a: int?");
    EXPECT_EQ(hover("use lib; lib.|add(1);"), "fn add(int): int\n\nAdds.");
    EXPECT_EQ(hover("match print { |Nothing => 1 };"), "variant Nothing");
    EXPECT_EQ(joined("inlayHint", "let a = \"é\"; let b: int = 1; fn f(c: int) {} let d = lost;", "label"), ": text ");
}

TEST_F(ProgramFeatures, RenamesAcrossTheProject) {
    scratch.write("other.edited", "use lib;\r\nlib.café;");
    EXPECT_EQ(renamed("use lib; \"😀\"; lib.|café;", "thé"),
              "lib.edited 2:8-12 thé; main.edited 0:19-23 thé; other.edited 1:4-8 thé; ");
    EXPECT_EQ(renamed("let |a = 1; fn f(a: int) { a; } a;", "b"), "main.edited 0:4-5 b; main.edited 0:31-32 b; ");
    EXPECT_EQ(LspClient::shortRange({{"range", answer("prepareRename", "let abc = 1; abc|;")}}), "0:13-16");
}

TEST_F(ProgramFeatures, RefusesARenameThatChangesTheProgram) {
    EXPECT_EQ(renamed("use lib; lib.|café;", "secret"),
              "'secret' would cause an error at lib.edited:4:5: 'secret' is already declared in this scope");
    EXPECT_EQ(renamed("let a = 1; fn f(|b: int) { a; }", "a"),
              "'a' would change what the name at main.edited:1:27 means");
    EXPECT_EQ(renamed("let |a = 1; fn f(b: int) { a; }", "b"),
              "'b' would change what the name at main.edited:1:27 means");
    EXPECT_EQ(renamed("let |a = 1; lost;", "lost"), "'lost' would change what the name at main.edited:1:15 means");
    EXPECT_EQ(renamed("let |a = 1;", "fn"), "'fn' is not a name in this language");
    EXPECT_EQ(renamed("let |a = 1; a a;", "b").substr(0, 40), "mend the error at main.edited:1:14 first");
    EXPECT_EQ(answer("prepareRename", "|print(\"\");"), "'print' is not declared by this program");
    EXPECT_EQ(answer("prepareRename", "|let a = 1;"), "there is no declared name here");
}

TEST_F(ProgramFeatures, ShowsTheShapeOfAText) {
    const std::string text = "// a\n// b\nfn f(p: int) {\n  let local = |p;\n  fn g() {\n    p;\n  }\n}\nlet v = 1;";
    EXPECT_EQ(LspClient::outlineIn(answer("documentSymbol", text)), "f 2-7{g 4-6 } v 8-8 ");
    EXPECT_EQ(
        answer("foldingRange", text).dump(),
        R"([{"endLine":1,"kind":"comment","startLine":0},{"endLine":6,"startLine":2},{"endLine":5,"startLine":4}])");
    std::string highlights;
    for (const Json& each : answer("documentHighlight", text))
        highlights += LspClient::shortRange(each) + '/' + each["kind"].dump() + ' ';
    EXPECT_EQ(highlights, "2:5-6/3 3:14-15/2 5:4-5/2 ");
}

TEST_F(ProgramFeatures, ColoursTokensAndNames) {
    const std::vector<std::size_t> data = answer("semanticTokens/full", "let é = \"😀\"; // a\n//b\nprint(é)")["data"];
    std::string colours;
    for (std::size_t i = 0; i < data.size(); i += 5)
        colours += std::to_string(data[i]) + ',' + std::to_string(data[i + 1]) + ',' + std::to_string(data[i + 2]) +
                   ' ' + std::string(agrt::lsp::colourNames.at(data[i + 3])) + ' ' + std::to_string(data[i + 4]) + "; ";
    EXPECT_EQ(colours, "0,0,3 keyword 0; 0,4,1 variable 1; 0,2,1 operator 0; 0,2,4 string 0; 0,4,1 operator 0; "
                       "0,2,4 comment 0; 1,0,3 comment 0; 1,0,5 function 4; 0,5,1 operator 0; 0,1,1 variable 0; "
                       "0,1,1 operator 0; ");
}

TEST_F(ProgramFeatures, FindsSymbolsInFilesThatAreNotOpen) {
    LspClient client = newClient();
    client.request("initialize");
    for (const char* name : {"/a.edited", "/b.edited"})
        client.open("file://" + scratch.folder() + name, "let other = 1;");
    client.request("workspace/symbol", {{"query", "CAF"}});
    const Json found = client.play().back()["result"];
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0]["location"]["uri"], "file://" + scratch.folder() + "/lib.edited");
}

TEST_F(ProgramFeatures, OffersFixesAsCodeActions) {
    const std::string text = "let count = 1;\ncuont;";
    const auto onLine = [](int line) {
        const Json cursor = {{"line", line}, {"character", 2}};
        return Json{{"range", {{"start", cursor}, {"end", cursor}}}};
    };
    EXPECT_EQ(LspClient::changesIn(answer("codeAction", text, onLine(1)).at(0)["edit"]), "main.edited 1:0-5 count; ");
    EXPECT_EQ(answer("codeAction", text, onLine(0)).size(), 0U);
}

TEST_F(ProgramFeatures, NeedsNothingInTheSpec) {
    other.emplace(languageOf("spec/oberon0.ag"));
    const std::string text =
        "MODULE M;\nVAR n: INTEGER;\nPROCEDURE P;\nVAR k: INTEGER;\nBEGIN\n k := |n\nEND P;\nEND M.";
    EXPECT_EQ(hover(text), "variable n: INTEGER");
    EXPECT_EQ(LspClient::outlineIn(answer("documentSymbol", text)), "n 1-1 P 2-6 ");

    other.emplace(languageOf("spec/tiger.ag"));
    EXPECT_EQ(joined("inlayHint", "let type t = int var a := \"\" var b: t := 1 in end", "label"), ": string ");
}

TEST_F(ProgramFeatures, StillKnowsALostSentenceWhileItIsTyped) {
    const interpret::Interpreter language = languageOf("tests/cases/unproved-choice.ag");
    const auto codeOf = [&](const std::string& text) {
        return agrt::check(language, {"t", text}, {.isBeingTyped = true}).diagnostics().at(0).code;
    };
    EXPECT_EQ(
        codeOf("c c c c c b c b a c c a c c c b c b a c c a c c b b c b c c b c b c c c b c b b b a c c a c c b b c c"),
        "limit");
    EXPECT_EQ(codeOf("c b c c a b b b b"), "syntax");
}

TEST_F(ProgramFeatures, CompletesClassifiedNames) {
    other.emplace(languageOf("spec/c.ag"));
    EXPECT_EQ(labels("typedef int T; T n; typedef T U;\n|").substr(0, 30), "T U __builtin_va_list _Alignas");
    EXPECT_NE(labels("void f(int n) {\n n = 1\n |\n}").find(" f n "), std::string::npos);
}

} // namespace
} // namespace ag::lsp
