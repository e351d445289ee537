#include "minijava.hpp"

#include "tests/support/lsp_client.hpp"

#include <agrt/lsp/checker_service.hpp>
#include <agrt/lsp/workspace.hpp>
#include <agrt/text/uri.hpp>

#include <gtest/gtest.h>

#include <random>

namespace agrt::lsp {
namespace {

using support::Json;
using support::LspClient;

const std::string uri = "file:///a%20b.java";

LspClient newClient() { return LspClient(checkerService(minijava_checker::language())); }

LspClient clientWith(const std::string& text) {
    LspClient client = newClient();
    client.request("initialize");
    client.open(uri, text);
    return client;
}

/// The answer at the `|` in a text of one line of ASCII.
Json answerAt(const std::string& method, std::string text) {
    const auto cursor = text.find('|');
    LspClient client = clientWith(text.erase(cursor, 1));
    client.ask(method, uri, 0, static_cast<int>(cursor));
    return client.play().back().at("result");
}

std::string rangesAt(const std::string& method, const std::string& text) {
    std::string ranges;
    for (const Json& place : answerAt(method, text)) ranges += LspClient::shortRange(place) + ' ';
    return ranges;
}

std::string labelsAt(const std::string& text) {
    std::string labels;
    constexpr int keyword = 14;
    for (const Json& item : answerAt("completion", text))
        if (item["kind"] != keyword) labels += item["label"].get<std::string>() + ' ';
    return labels;
}

std::string errorsOf(LspClient& client) {
    std::string errors;
    for (const Json& message : client.play())
        if (message.contains("error")) errors += message["id"].dump() + ':' + message["error"]["code"].dump() + ' ';
    return errors;
}

TEST(Server, ALoneSurrogateIsOneCharacter) {
    LspClient client = newClient();
    client.request("initialize");
    client.frame(R"({"method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:/a",
                     "text":"/*\ud800 \udc00\uD83D\uDE00\\ud800\ud800*/class A { B b; }"}}})");
    EXPECT_EQ(client.playDiagnostics(), "file:/a\n  0:26-27 unknown class 'B'\n");
}

TEST(Uri, EachSpellingOfAFileGivesItsPath) {
    for (const char* spelling : {"file:/a%20b", "file:///a%20b", "file://localhost/a%20b"})
        EXPECT_EQ(pathOf(spelling), "/a b");
    EXPECT_EQ(pathOf("file://elsewhere/a"), "file://elsewhere/a");
}

TEST(Positions, CountUtf16UnitsAndEveryLineBreak) {
    Positions positions("a𐐀é\r\nb\rc\nd");
    EXPECT_EQ(positions.positionOf(7), (Position{0, 4}));
    EXPECT_EQ(positions.positionOf(5), (Position{0, 3}));
    EXPECT_EQ(positions.positionOf(11), (Position{2, 0}));
    EXPECT_EQ(positions.positionOf(99), (Position{3, 1}));
    EXPECT_EQ(positions.offsetOf({0, 3}), 5U);
    EXPECT_EQ(positions.offsetOf({0, 99}), 7U);
    EXPECT_EQ(positions.offsetOf({1, 0}), 9U);
    EXPECT_EQ(positions.offsetOf({9, 0}), 14U);
}

TEST(Server, PublishesAfterEditsAndClearsOnClose) {
    LspClient client = clientWith("\xEF\xBB\xBF"
                                  "class A { B b;\r\n String s = \"𐐀é\"; int n = s; }");
    const auto replace = [](int line, int start, int end, const char* text) {
        return Json{
            {"range",
             {{"start", {{"line", line}, {"character", start}}}, {"end", {{"line", line}, {"character", end}}}}},
            {"text", text}};
    };
    client.ask("hover", uri, 0, 0);
    client.notify("textDocument/didChange",
                  {{"textDocument", {{"uri", uri}, {"version", 2}}},
                   {"contentChanges", {replace(0, 11, 12, "A"), replace(1, 27, 28, "true")}}});
    client.ask("hover", uri, 0, 0);
    client.notify("textDocument/didClose", {{"textDocument", {{"uri", uri}}}});
    EXPECT_EQ(client.playDiagnostics(), uri + "\n  0:11-12 unknown class 'B'\n  1:27-28 expected int, found String\n" +
                                            uri + "\n  1:27-31 expected int, found boolean\n" + uri + "\n");
}

TEST(Server, CapsDiagnostics) {
    const auto lastOf = [](std::size_t errors) {
        std::string text = "class A { void f(int n) {";
        for (; errors != 0; --errors) text += "n = true;";
        return clientWith(text + "} }").play().back()["params"]["diagnostics"].back()["message"];
    };
    EXPECT_EQ(lastOf(maxDiagnosticsForOneDocument), "expected int, found boolean");
    EXPECT_EQ(lastOf(maxDiagnosticsForOneDocument + 1), "only the first 500 of 501 diagnostics are shown");
}

TEST(Server, Hovers) {
    EXPECT_EQ(answerAt("hover", "class A { int[] a; int n = |a[0]; }")["contents"]["value"], "int[] A.a");
    EXPECT_EQ(answerAt("hover", "class A { boolean b = 1 |< 2; }")["contents"]["value"], "boolean");
    EXPECT_EQ(answerAt("hover", "|class A {}"), nullptr);
}

TEST(Server, FindsDefinitionsAndReferences) {
    EXPECT_EQ(rangesAt("definition", "class A { int f(int n) { return n| + m; } int m; }"), "0:20-21 ");
    EXPECT_EQ(rangesAt("definition", "class A { int f(int n) { return n + |m } int m; }"), "0:44-45 ");
    EXPECT_EQ(rangesAt("definition", "class A { |String s; }"), "");
    EXPECT_EQ(rangesAt("references", "class A { int n; int f(int n) { return this.|n + n; } int m = n; }"),
              "0:14-15 0:44-45 0:61-62 ");
}

TEST(Server, CompletesByTheRulesOfTheSpec) {
    const std::string point = "class P { int x; P moved() { return this; } } ";
    const std::string members = "equals hashCode moved toString x ";
    EXPECT_EQ(labelsAt(point + "class A { int f(P p) { return p.moved().|; } }"), members);
    EXPECT_EQ(labelsAt(point + "class A { void f(P p) { p.| } }"), members);
    EXPECT_EQ(labelsAt(point + "class A { int f(P p) { return 1 + p.mo| } }"), members);
    EXPECT_EQ(labelsAt("class A { int f(int p) { { int gone; } int q = 1 + |; int later; } }"),
              "A HashSet Object Set String System equals f hashCode p q toString ");
    EXPECT_EQ(labelsAt("class P { private int x; int y; } class A { int f(P p) { return p.|; } }"),
              "equals hashCode toString y ");
    EXPECT_EQ(labelsAt("class P { private int x; int f(P p) { return p.|; } }"), "equals f hashCode toString x ");
    EXPECT_EQ(labelsAt("class A { int f(int p) { /* | */ } }"), "");
    EXPECT_EQ(labelsAt("class A { int |; }"), "");
}

TEST(Server, KeepsToTheLifecycle) {
    LspClient client = newClient();
    client.request("shutdown");
    for (const char* method : {"initialize", "initialize", "$/unknown", "shutdown", "shutdown"}) client.request(method);
    client.notify("exit");
    client.request("unread");
    EXPECT_EQ(errorsOf(client), "1:-32002 3:-32600 4:-32601 6:-32600 ");
    EXPECT_EQ(client.status, 0);

    LspClient abrupt = clientWith("");
    abrupt.raw("Content-Length: 10\r\n\r\n{");
    abrupt.play();
    EXPECT_EQ(abrupt.status, 1);
}

TEST(Server, GoesOnAfterBadMessages) {
    LspClient client = clientWith("class A {}");
    const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
    client.frame("{\"id\":\xFF}");
    client.frame(R"({"method":"x","id":)" + deep + "}");
    client.frame(R"({"method":"textDocument/hover","id":"deep","params":)" + deep + "}");
    client.raw("Content-Length: -1\r\n\r\n{}");
    client.ask("hover", uri, -1, 0);
    client.ask("hover", "file:///closed", 0, 0);
    client.notify("textDocument/didChange", {{"textDocument", {{"uri", uri}}}, {"contentChanges", 3}});
    client.frame(std::string(maxMessageBytes + 1, ' '));
    client.request("shutdown");
    EXPECT_EQ(errorsOf(client), R"(null:-32700 null:-32600 "deep":-32602 null:-32700 2:-32602 3:-32602 null:-32700 )");
    EXPECT_EQ(client.status, 0);
}

TEST(Server, AnswersEverywhereInDamagedPrograms) {
    const std::string program =
        "class A extends B { int[] é; A f(int n) { while (n < 1) { n = f(n).g[0]; } return this; } }\n"
        "class B { int[] g; String s = \"𐐀\"; }";
    std::mt19937 random(1);
    LspClient client = clientWith("");
    constexpr int rounds = 15;
    constexpr std::array methods{
        "hover",          "definition",   "references",          "completion", "documentHighlight",
        "documentSymbol", "foldingRange", "semanticTokens/full", "inlayHint",  "codeAction"};
    for (int round = 0; round < rounds; ++round) {
        const Json text = std::string(program).erase(random() % program.size(), random() % 8);
        client.open(uri, Json::parse(text.dump(-1, ' ', false, Json::error_handler_t::replace)));
        for (const char* method : methods)
            client.ask(method, uri, static_cast<int>(random() % 2), static_cast<int>(random() % 90));
    }
    EXPECT_EQ(std::ranges::count_if(client.play(), [](const Json& message) { return message.contains("result"); }),
              1 + std::ssize(methods) * rounds);
}

} // namespace
} // namespace agrt::lsp
