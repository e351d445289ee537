#include "ag/lsp/failing_tests.hpp"
#include "ag/lsp/spec_service.hpp"

#include "tests/support/lsp_client.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

namespace ag::lsp {
namespace {

using support::LspClient;

constexpr std::string_view base = R"(language base;
token id = /[a-z]+/;
type int, pair(left: Type, right: Type);
enum Kind { plain }
syn type: Type;
names vars { kind: Kind; }
fn twice(t: Type): Type = pair(t, t);
E : @name id { E.type = int; } ;
)";

class SpecService : public ::testing::Test {
protected:
    LspClient clientWith(const std::string& text, const std::string& name = "main.ag") {
        LspClient client(specService({}));
        client.request("initialize");
        client.open(folder + name, text);
        return client;
    }

    /// From the `^` in a line that follows an import of the base.
    std::string definitionIn(std::string line) {
        scratch.write("base.ag", base);
        const auto cursor = line.find('^');
        LspClient client = clientWith("language main;\n" + line.erase(cursor, 1) +
                                      (line.starts_with("import") ? "" : "\nimport \"base.ag\";"));
        client.ask("definition", folder + "main.ag", 1, static_cast<int>(cursor));
        std::string places;
        const support::Json found = client.play().back().at("result");
        for (const auto& place : found)
            places += place["uri"].get<std::string>().substr(folder.size()) + ' ' + LspClient::shortRange(place);
        return places;
    }

    /// At the `^` in a text that follows an import of the base.
    support::Json answerIn(const std::string& method, const std::string& text,
                           const support::Json& params = support::Json::object()) {
        scratch.write("base.ag", base);
        return LspClient(specService({}))
            .answerAt(method, folder + "main.ag", "language main; import \"base.ag\";\n" + text, params, '^');
    }

    std::string renamed(const std::string& text, const std::string& name) {
        return LspClient::changesIn(answerIn("rename", text, {{"newName", name}}));
    }

    support::Scratch scratch;
    std::string folder = "file://" + scratch.folder() + '/';
};

TEST_F(SpecService, HoverShowsSorts) {
    const auto hover = [&](const std::string& text) { return answerIn("hover", text)["contents"]["value"]; };
    EXPECT_EQ(hover("E |= '-' E1 { E.type = E1.^type; } ;"), "syn type: Type");
    EXPECT_EQ(hover("E |= '-' E1 { E.type = ^E1.type; } ;"), "E\nsyn type: Type");
    EXPECT_EQ(hover("E |= '-' E1 { let all = [E1.type]; E.type = ^all[0]; } ;"), "all: [Type]");
    EXPECT_EQ(hover("// Why.\nfn f(t: [Type]): Int = 1;\nfn g(): Int = ^f(broken);"), "fn f(t: [Type]): Int\n\nWhy.");
    EXPECT_EQ(answerIn("inlayHint", "E |= '-' E1 { let t = E1.type; E.type = t; } ;")[0]["label"], ": Type");
}

TEST_F(SpecService, KnowsItsNames) {
    const std::string text = "enum Side { ^left }\nE |= @minus '-' id {\n  E.type = int;\n  require left == left;\n} ;";
    EXPECT_EQ(LspClient::outlineIn(answerIn("documentSymbol", text)), "Side 1-1{left 1-1 } E 2-5{minus 2-5 } ");
    EXPECT_EQ(answerIn("references", text).size(), 3U);
    EXPECT_EQ(answerIn("foldingRange", text).dump(), R"([{"endLine":4,"startLine":2}])");
    std::string members;
    for (const auto& each : answerIn("completion", "E |= '-' id { E.type = id.^ } ;"))
        members += each["label"].get<std::string>() + ' ';
    EXPECT_EQ(members, "kind left right text type ");
}

TEST_F(SpecService, RenamesWithinTheFile) {
    const std::string text = "E |= '-' N1 { E.type = N1.type; } ;\n^N : id { N.type = int; } ;";
    EXPECT_EQ(renamed(text, "Name"),
              "main.ag 1:9-10 Name; main.ag 1:23-24 Name; main.ag 2:0-1 Name; main.ag 2:9-10 Name; ");
    EXPECT_EQ(renamed(text, "twice"), "'twice' is already in use at base.ag:7:4");
    EXPECT_EQ(renamed("E |= '-' id { E.type = ^twice(int); } ;", "both"),
              "'twice' is also in another file, at base.ag:7:4");
    EXPECT_EQ(renamed("fn f(a: Int): Int = let ^b = 1 in a + b;", "a"), "'a' is already in use at main.ag:2:6");
    scratch.write("main.ag", "");
    scratch.write("main.test.ag", "start N;");
    EXPECT_EQ(renamed(text, "Name"), "'N' is also in another file, at main.test.ag:1:7");
}

TEST_F(SpecService, GoesToDefinitions) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"import \"ba^se.ag\";", "base.ag 0:0-0"},
        {"E |= '(' ^E1 ')' { E.type = E1.type; } ;", "base.ag 7:0-1"},
        {"E |= '(' E1 ')' { E.type = E^1.type; } ;", "main.ag 1:9-11"},
        {"E |= '(' E1 ')' { ^E.type = E1.type; } ;", "base.ag 7:0-1"},
        {"E |= '-' i^d { E.type = nonsense; } ;", "base.ag 1:6-8"},
        {"E |= '-' x=id { E.ty^pe = x.kind; } ;", "base.ag 4:4-8"},
        {"E |= '-' x=id { E.type = ^x.kind; } ;", "main.ag 1:9-10"},
        {"E |= '-' x=id { E.type = x.^kind; } ;", "base.ag 5:13-17"},
        {"refine E@name { E.type = ^t; let t = int; }", "main.ag 1:32-33"},
        {"refine E@^name { E.type = int; }", "base.ag 7:5-9"},
        {"fn f(t: Type): Type = tw^ice(t);", "base.ag 6:3-8"},
        {"fn f(t: Type): Type = twice(^t);", "main.ag 1:5-6"},
        {"fn f(t: Type): Type = t is pair(int, t) ? ^t : int;", "main.ag 1:37-38"},
        {"fn f(t: Type): Type = t is pair(int, t) ? t : ^int;", "base.ag 2:5-8"},
        {"fn f(ts: [Type]): [Type] = [^t.left for t in ts];", "main.ag 1:39-40"},
        {"fn f(k: ^Kind): Bool = k == plain;", "base.ag 3:5-9"},
        {"fn f(k: Kind): Bool = k == plain^;", "base.ag 3:12-17"},
        {"fn f(k: Kind): Bool = k =^= plain;", ""},
    };
    for (const auto& [line, expected] : cases) EXPECT_EQ(definitionIn(line), expected) << line;
}

TEST_F(SpecService, ReportsErrorsInImportsAndWithdrawsThem) {
    scratch.write("base.ag", std::string(base) + "/* é */ fn f(): Type = real;");
    LspClient client = clientWith("language main;\nimport \"base.ag\";");
    client.ask("definition", folder + "main.ag", 0, 0);
    client.notify("textDocument/didClose", {{"textDocument", {{"uri", folder + "main.ag"}}}});
    EXPECT_EQ(client.playDiagnostics(), folder + "base.ag\n  8:23-27 unknown name 'real'\n" + folder +
                                            "main.ag\n  1:7-16 there is an error in base.ag: unknown name 'real'\n" +
                                            folder + "base.ag\n" + folder + "main.ag\n");
}

constexpr std::string_view letters = "language letters;\nS : 'a' | 'b' { require false else \"no b\"; } ;\n";

TEST_F(SpecService, RunsTheTestsOfTheSpecAsItIsTyped) {
    scratch.write("main.ag", "language older; S : 'a' | 'b' ;");
    scratch.write("main.test.ag", "test \"far\" `b`; test \"right\" `a`;");
    EXPECT_EQ(clientWith(std::string(letters) + "test \"near\" `b`;").playDiagnostics(), folder + R"(main.ag
  0:9-16 the tests in other files have 1 failure
  2:13-14 'near' failed
expected: no diagnostic here
actual: error type "no b" at 3:14 `b`
)" + folder + R"(main.test.ag
  0:12-13 'far' failed
expected: no diagnostic here
actual: error type "no b" at 1:13 `b`
)");
}

TEST_F(SpecService, RunsAFileOfTestsAsItIsTyped) {
    scratch.write("main.ag", std::string(letters) + "test \"elsewhere\" `b`;");
    scratch.write("main.more.test.ag", "");
    scratch.write("programs/p", "b");
    EXPECT_EQ(
        clientWith("test \"t\" `a`; suite \"programs\";", "main.more.test.ag").playDiagnostics(),
        folder + "main.more.test.ag\n  0:20-30 'programs/p' failed\nexpected: no diagnostic\n"
                 "actual: 1:1-1:2: error: no b [type] (the program is now rejected, which --update does not record)\n");
}

TEST_F(SpecService, LeavesTooMuchWorkToAgcTest) {
    for (std::size_t file = 0; file <= maxSuiteFilesInEditor; ++file) scratch.write("many/" + std::to_string(file), "");
    const std::string spec =
        R"(language spin; fn spin(n: Int): Int = n == 0 ? 0 : spin(n - 1) + spin(n - 2 < 0 ? 0 : n - 2);
S : 'a' { require spin(90) == 0; } ;
suite "many"; test "t" `a`;)";
    EXPECT_EQ(clientWith(spec).playDiagnostics(), folder + R"(main.ag
  2:6-12 this holds more than the limit of 1000 files, so only 'agc test' runs it
  2:19-22 the tests stop at 't', past the limit of 1000000 steps; 'agc test' runs all
)");
}

TEST_F(SpecService, AFileOfTestsNeedsNoGrammar) {
    EXPECT_EQ(clientWith("test \"a\" `b`;", "main.test.ag").playDiagnostics(), folder + "main.test.ag\n");
}

} // namespace
} // namespace ag::lsp
