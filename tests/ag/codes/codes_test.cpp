#include "ag/codes.hpp"
#include "ag/pipeline.hpp"
#include "ag/testing/collect.hpp"

#include "tests/support/scratch.hpp"

#include <agrt/api/check.hpp>
#include <agrt/diagnostics/render.hpp>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace {

using Triggers = std::map<std::string_view, std::string>;

/// Each code of the registry has a trigger, which gives that code and no other.
void expectEachTriggered(std::span<const agrt::CodeInfo> registry, const Triggers& triggers, const auto& codesFor) {
    for (const auto& [code, meaning] : registry) {
        ASSERT_TRUE(triggers.contains(code)) << "nothing triggers " << code;
        EXPECT_EQ(codesFor(triggers.at(code)), std::set{std::string(code)}) << triggers.at(code);
    }
    EXPECT_EQ(triggers.size(), registry.size());
}

std::set<std::string> codesOf(const agrt::Diagnostics& diagnostics) {
    std::set<std::string> codes;
    for (const agrt::Diagnostic& each : diagnostics) codes.insert(each.code);
    return codes;
}

TEST(Codes, EachOfAgcIsTriggered) {
    const Triggers triggers{
        {"ambiguity", "S : A | B ; A : 'a' ; B : 'a' ;"},
        {"ambiguous-name", "S : 'a' A A { require A.n == 1; } ; syn n: Int; A : 'b' { A.n = 1; } ;"},
        {"arity", "fn f(): Bool = true; S : 'a' { require f(1); } ;"},
        {"circular", "syn a: Int; inh b: Int = 0; S : A { A.b = A.a; } ; A : 'a' { A.a = A.b; } ;"},
        {"conflict", R"(import "left.ag"; import "right.ag";)"},
        {"cycle", R"(import "x.ag";)"},
        {"duplicate-equation", "syn n: Int; S : 'a' { S.n = 1; S.n = 2; } ;"},
        {"duplicate-name", "type t, t; S : 'a' ;"},
        {"empty-token", "token t = /a*/; S : t ;"},
        {"error-comparison", "type t; S : 'a' { require t == typeError; } ;"},
        {"grammar", "S : 'a' S ;"},
        {"hidden-token", "token t = /a/; S : 'a' t ;"},
        {"import", R"(import "gone.ag";)"},
        {"incomplete", ""},
        {"left-operand", "inh n: Int = 0; S : S1 'a' { S1.n = 1; } | 'b' { require S.n == 0; } ;"},
        {"limit", "S : " + std::string(200, '(') + "'a'" + std::string(200, ')') + ';'},
        {"misplaced", "fn f(): Int = super; S : 'a' ;"},
        {"missing-equation", "syn n: Int; S : 'a' { S.n = 1; } | 'b' ;"},
        {"not-visible", "token id = /x/; names v { n: Int; } S : id { declare id; id.n = v[id].n; } ;"},
        {"pattern", "token t = /(/; S : t ;"},
        {"precedence", "S : S1 '+' S2 | 'a' ;"},
        {"scope", "S : A B C { scope over A, B; scope over B, C; } ; A : 'a' ; B : 'b' ; C : 'c' ;"},
        {"sort", "S : 'a' { require 1; } ;"},
        {"syntax", "S : ("},
        {"test", R"(S : 'a' ; test "t" `[|a|]`;)"},
        {"unknown-name", "S : A ;"},
        {"unused", "type t; S : 'a' { require t is float; } ;"},
    };
    support::Scratch files;
    files.write("base.ag", "syn n: Int; S : @a 'a' { S.n = 0; } ;");
    for (const char* name : {"left.ag", "right.ag"}) files.write(name, R"(import "base.ag"; refine S@a { S.n = 1; })");
    expectEachTriggered(ag::specCodes, triggers, [&](const std::string& text) {
        const std::string spec = files.write("x.ag", "language x; " + text);
        agrt::Diagnostics diagnostics = ag::analyse(agrt::Source::read(spec), {}).diagnostics;
        ag::testing::collectTests(spec, {}, diagnostics);
        return codesOf(diagnostics);
    });
}

TEST(Codes, EachOfACheckerIsTriggered) {
    const ag::Analysis analysis = ag::analyse(agrt::Source("x.ag", R"(language x;
token id = /[a-z]/; skip / /;
names vars { n: Int; type: Type = int; }
type int;
extern fn absent(): Bool;
fn forever(n: Int): Bool = forever(n + 1);
S : D* ;
D : id1 '=' id2      { declare id1 hoisted; id1.n = vars[id2].n; }
  | '+' id           { declare id hoisted; id.n = 1; }
  | '*' id           { declare id; id.n = 1; id.type = fresh(); }
  | 'load' id        { require load(id.text, id).text != ""; }
  | 'wrong'          { require false; }
  | 'absent'         { require absent(); }
  | 'forever'        { require forever(0); } ;
)"),
                                              {});
    ASSERT_FALSE(agrt::hasErrors(analysis.diagnostics)) << agrt::render(analysis.diagnostics);
    const auto language = ag::interpreterOf(analysis);
    const Triggers triggers{{"cycle", "a = a"},   {"duplicate-name", "+a +a"}, {"export", "*a"},
                            {"limit", "forever"}, {"rule", "absent"},          {"syntax", "="},
                            {"import", "load a"}, {"type", "wrong"},           {"unknown-name", "a = b"}};
    expectEachTriggered(agrt::checkerCodes, triggers, [&](const std::string& text) {
        return codesOf(agrt::check(language, agrt::Source("p", text), {.exports = true}).diagnostics());
    });
}

} // namespace
