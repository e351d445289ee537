// Each mistake gives one message, and nothing follows from it.

#include "ag/sorts/limits.hpp"
#include "tests/ag/sorts/fixture.hpp"

#include <gtest/gtest.h>

namespace sorts_test {
namespace {

using support::CheckedSpec;
using support::Example;

std::string problemsOf(const std::string& text) { return CheckedSpec(text + common).problems; }

void expectProblems(const std::vector<Example>& examples, const std::string& before = "",
                    const std::string& after = "") {
    for (const auto& [text, expected] : examples) EXPECT_EQ(problemsOf(before + text + after), expected) << text;
}

void expectInValues(const std::vector<Example>& examples) {
    expectProblems(examples, "S : id E1 E2? { let v = ", "; let user = [v, v]; };");
}

void expectInBlocks(const std::vector<Example>& examples) { expectProblems(examples, "S : id E1 E2* {", "};"); }

TEST(Mistakes, UnknownNames) {
    expectInValues({
        {"boool", "<boool> unknown name 'boool'; did you mean 'bool'? [unknown-name]"},
        {"E1.tpye + 1", "<tpye> unknown attribute 'tpye'; did you mean 'type'? [unknown-name]"},
        {"int.sise", "<sise> unknown part 'sise'; did you mean 'size'? [unknown-name]"},
        {"id.params", "<params> the entries of 'vars' have no attribute 'params' [unknown-name]"},
        {"var[id].type", "<var> unknown namespace 'var'; did you mean 'vars'? [unknown-name]"},
        {"numerik(int)", "<numerik> unknown function or type 'numerik'; did you mean 'numeric'? [unknown-name]"},
        {"divide(1, 2)", "<divide> unknown function or type 'divide' [unknown-name]"},
        {"int is aray(_, t) ? t : int", "<aray> unknown type 'aray'; did you mean 'array'? [unknown-name]"},
        {"int is aray",
         "<aray> 'aray' is no type or enum value, so this would always match; did you mean 'array'? [unknown-name]"},
        {"int is array(_, t) ? int : t", "<t> unknown name 't' [unknown-name]"},
        {"numeric", "<numeric> 'numeric' is a function; call it as numeric(...) [sort]"},
        {"super", "<super> there is no earlier value here for 'super' to stand for [misplaced]"},
    });
}

TEST(Mistakes, WhatAnEditorIsTold) {
    expectProblems(
        {{"editor: Int = 0; editor hover = editor == 0 ? text : this.text;", ""},
         {"editor hovr = text;",
          "<hovr> an editor asks for no 'hovr'; it asks for hover, hint, kind, private [unknown-name]"},
         {"editor hint = text; editor hint = text;", "<hint> 'told' already has an 'editor hint' [duplicate-name]"},
         {"editor private = 1;", "<1> 'editor private' must be Bool, but this is Int [sort]"},
         {"editor hint = txet;", "<txet> unknown name 'txet'; did you mean 'text'? [unknown-name]"}},
        "S : id; names told { type: Type; ", " }");
    EXPECT_NE(problemsOf(R"(S : id; names told { editor kind = text == "f" ? "funcion" : "type"; })")
                  .find("an editor knows no kind 'funcion'"),
              std::string::npos);
}

TEST(Mistakes, TheWordsOfOtherLanguages) {
    expectInValues({
        {"E2.type == null", "<null> unknown name 'null'; did you mean 'none'? [unknown-name]"},
        {"E2 is nil",
         "<nil> 'nil' is no type or enum value, so this would always match; did you mean 'none'? [unknown-name]"},
        {"not (1 < 2)", "<not> write '!' for 'not' [unknown-name]"},
        {"length([1])", "<length> unknown function or type 'length'; did you mean 'len'? [unknown-name]"},
        {"[E1].length", "<length> a list has no '.length'; write len(...) [unknown-name]"},
        {"[1].size", "<size> a list has no '.size'; write len(...) [unknown-name]"},
        {"[int].first", "<first> a list has no '.first'; write first(...) [unknown-name]"},
        {"[int].size + [E1].count", ""},
    });
}

TEST(Mistakes, WrongSorts) {
    expectInValues({
        {"1 ? 2 : 3", "<1> a condition must be Bool, but this is Int [sort]"},
        {"true ? 1 : int", "<int> this is Type, but the arm before it is Int [sort]"},
        {"numeric(E2.type)", "<E2.type> the argument 't' of 'numeric' must be Type, but this is Type?; say what 'none' "
                             "gives with '?\?' [sort]"},
        {"1 == int", "<1 == int> cannot compare Int with Type [sort]"},
        {"id == id", "<id == id> a Token cannot be compared; compare its '.text' or an attribute [sort]"},
        {"E2 != none", "<E2 != none> a Node cannot be compared; to see if it is there, write 'is some' [sort]"},
        {"contains([E1], E1)",
         "<contains([E1], E1)> a Node cannot be compared; compare its '.text' or an attribute [sort]"},
        {"E1.type != typeError", "<typeError> nothing can be compared with 'typeError'; an error spreads by itself, so "
                                 "leave this test out [error-comparison]"},
        {"1 ?? 2", "<1> the left side of '?\?' must be an option, but this is Int [sort]"},
        {"E2.type ?? 2", "<2> this is Int, but the option before it holds Type [sort]"},
        {"\"a\" + 1", "<1> an operand of '+' must be Text, but this is Int [sort]"},
        {"len(1)", "<1> this must be a list, but it is Int [sort]"},
        {"first([E2.type])", "<first([E2.type])> options do not nest, so 'first' cannot take a list of them [sort]"},
        {"[]", "<[]> this does not tell the sort of 'v'; write 'v: SORT = ...' [sort]"},
        {"true.x", "<x> a value of sort Bool has no '.x' [sort]"},
        {"1 is int", "<int> this pattern matches Type, but the value is Int [sort]"},
        {"[x for x in 1]", "<1> 'for' walks a list, option, set or map, but this is Int [sort]"},
        {"true ? 1 : error \"m\" at 2", "<2> 'at' takes an occurrence, an Entry or a Type, but this is Int [sort]"},
        {"[E1][0].depth", "<depth> a Node has only its syn attributes; pass 'depth' as a value [misplaced]"},
        {"0x1" + std::string(1024, '0'), "<0x1" + std::string(1024, '0') + "> an Int has at most 4096 bits [limit]"},
    });
}

TEST(Mistakes, TuplesSetsAndMaps) {
    expectInValues({
        {"(1, E1)", "<(1, E1)> a tuple, set or map cannot hold a Node; give it its text or its attributes [sort]"},
        {"(1, 2)[2]", "<2> a field of (Int, Int) is chosen by a number from 0 to 1 [sort]"},
        {"(1, 2) is (_, _, _)", "<(_, _, _)> this pattern matches a tuple of 3, but the value is (Int, Int) [sort]"},
        {"{{1}}", "<{{1}}> a set or map cannot be part of a key; make a list of it [sort]"},
        {"{1: 2, 3}", "<3> either all the items in braces are 'key: value', or none is [sort]"},
        {"{1} + {true}", "<{1} + {true}> '+' cannot combine {Int} with {Bool} [sort]"},
        {"{1: 2}[true]", "<true> the key must be Int, but this is Bool [sort]"},
        {"fold n = 0 for x in [n] => x", "<n> unknown name 'n' [unknown-name]"},
        {"len(/a/)", "</a/> a pattern between slashes can only follow 'is' or go to 'findAll' [misplaced]"},
    });
}

TEST(Mistakes, ConstantsSortsAndCollectedAttributes) {
    const std::string tooEarly =
        "'reads' is collected until the entry's scope ends, so it cannot be read yet; read it in the "
        "alternative that opens the scope, as in 'for v in entries(NAMES of s)' [misplaced]";
    expectProblems(
        {
            {"const a = b; const b = a; S : id;", "<a> 'a' depends on itself [cycle]"},
            {"sort A = (Int, [A]); S : id;", "<A> the sort 'A' holds itself; only a type can be recursive [cycle]"},
            {"S : id { require uses[id].reads > 0; };", "<uses[id].reads> " + tooEarly},
            {"S : id { declare id in uses; require id.reads > 0; };", "<id.reads> " + tooEarly},
            {"S : id { declare id in uses; id.reads = 1; };",
             "<id.reads> 'reads' is collected, so add to it with '+=' [misplaced]"},
        },
        "names uses { collect reads: Int; }", "");
}

TEST(Mistakes, CallsAndPatterns) {
    expectInValues({
        {"array(int)", "<array(int)> 'array' takes 2 parts, not 1 [arity]"},
        {"numeric()", "<numeric()> 'numeric' takes 1 argument, not 0 [arity]"},
        {"int is array(t) ? t : int", "<array(t)> 'array' takes 2 parts, not 1 [arity]"},
        {"expect(E1, int)", "<expect> 'expect' is a rule: a statement, which has no value [misplaced]"},
        {"[a for (a, b) in [1]]",
         "<for (a, b) in [1]> this walks 1 list with 2 names; 'for (a, b) in zip(xs, ys)' has a name for each [arity]"},
        {"int is array(a, a)", "<a> the name 'a' is already defined [duplicate-name] <a> it is defined here"},
        {"int is (int | boool)",
         "<boool> 'boool' is no type or enum value, and '|' cannot bind a name; did you mean 'bool'? [misplaced]"},
        {"match int { boool => 1, _ => 2 }",
         "<boool> this matches anything, so the arms after it are never reached; did you mean 'bool'? [misplaced]"},
    });
}

TEST(Mistakes, Equations) {
    expectInBlocks({
        {"S.type = 1;", "<1> 'S.type' must be Type, but this is Int [sort]"},
        {"S.count = 1; S.count = 2;",
         "<S.count> 'S.count' is already defined [duplicate-equation] <S.count> it is defined here"},
        {"E1.type = int;", "<E1.type> 'type' flows up, so it is defined on the left side, not on a child [misplaced]"},
        {"S.depth = 1;", "<S.depth> 'depth' flows down, so it is defined on a child, not on the left side [misplaced]"},
        {"E3.depth = 1;", "<E3> this alternative has no symbol 'E3' [unknown-name]"},
        {"if true { S.type = int; } let t = S.type;",
         "<S.type = int> an equation must stand directly in an alternative's block [misplaced]"},
        {"for e in E2 { e.depth = 1; }", "<e.depth = 1> this is the same for each item, so define it on the symbol "
                                         "itself, outside the loop [misplaced]"},
        {"for (e, n) in zip(E2, [1]) { e.depth = e.count + n; }",
         "<e.depth = e.count + n> an item's input cannot depend on that item [circular]"},
        {"x = 1;",
         "<x> an equation defines an attribute of a symbol, as in 'E.type = ...'; 'let' names a value [misplaced]"},
        {"let a = b; let b = a + 1;", "<a> 'a' depends on itself: a -> b -> a [cycle]"},
        {"let id = 1;", "<id> 'id' already names a symbol of this alternative [duplicate-name]"},
        {"numeric(int);",
         "<numeric> 'numeric' is no rule, so its value must be used, as by 'require' or 'let' [misplaced]"},
    });
}

TEST(Mistakes, MissingAttributes) {
    expectProblems({
        {"S : id { S.type = int; } | num;", "<num> this alternative does not define 'S.type' [missing-equation] "
                                            "<S.type = int> another alternative defines it here"},
        {"S : id { S.type = int; } | Plain;",
         "<Plain> this alternative does not define 'S.type', and 'Plain' has none to copy [missing-equation] <S.type = "
         "int> another alternative defines it here"},
        {"S : id { S.type = int; } | num { S.tpye = int; };",
         "<tpye> unknown attribute 'tpye'; did you mean 'type'? [unknown-name]"},
        {"S : Plain { expect(Plain, int); };",
         "<Plain> no alternative of 'Plain' defines 'type' [missing-equation] <e.type> 'type' is read here"},
        {"S : id { expect(id, int); };",
         "<id> as a Node, the token 'id' has no attribute 'type' [sort] <e.type> 'type' is read here"},
        {"S : id { expect(S, int); };",
         "<S> as a Node, the left side has no attributes; pass 'S.type' instead [sort] <e.type> 'type' is read here"},
        {"S : E E { expect(E, int); expect(E, int); };", "<E> several symbols here are called 'E', so rules cannot "
                                                         "tell them apart; number or label them [ambiguous-name]"},
        {"S : '-' S { let n = S.count; } | id;",
         "<S.count> this reads the left side; to read the 'S' on the right, call it 'S1' [ambiguous-name]"},
    });
}

TEST(Mistakes, DeclarationsAndScopes) {
    expectInBlocks({
        {"declare id;",
         "<declare id> this entry needs an equation for 'id.type', which has no default [missing-equation]"},
        {"id.type = int;",
         "<id.type> only an entry that this alternative declares can be defined; add 'declare id;' [misplaced]"},
        {"declare id in method; id.params = []; let p = id.params;",
         "<method> unknown namespace 'method'; did you mean 'methods'? [unknown-name]"},
        {"declare E1;", "<E1> only a token can be declared, but 'E1' is a nonterminal [sort]"},
        {"declare id; declare id; id.type = int;",
         "<declare id> 'id' is already declared [duplicate-name] <declare id> it is declared here"},
        {"if true { declare id; } id.type = int;",
         "<id.type> only an entry that this alternative declares can be defined; add 'declare id;' [misplaced]"},
        {"let e = declare id.text; e.type = int;", "<id.text> what is declared must be Token, Token? or [Token], but "
                                                   "this is Text; say where the name stands with 'at' [sort]"},
        {"declare id.text at id;", "<declare id.text at id> 'type' has no default; name this entry with 'let e = "
                                   "declare ...', and define 'e.type' [missing-equation]"},
        {"let e = declare id;",
         "<declare id> this entry needs an equation for 'e.type', which has no default [missing-equation]"},
        {"let p = id.previous;", "<previous> only an entry of a 'redeclared' namespace has a previous declaration, and "
                                 "'vars' is none [unknown-name]"},
        {"complete int.size = 1;",
         "<size> only a part that is declared 'late' can be completed, and 'size' is none [misplaced]"},
        {"declare id from id; id.type = int;", "<id> 'id' must come after 'id' and any group that holds it; for a name "
                                               "that is visible earlier, use 'hoisted' [scope]"},
        {"scope over id, E1; scope over E1, E2;", "<scope over E1, E2> this scope overlaps another; scopes must nest "
                                                  "or lie apart [scope] <scope over id, E1> the other is opened here"},
        {"if true { scope; }", "<scope> a scope must stand directly in an alternative's block [misplaced]"},
    });
    expectProblems({
        {"S : S1 '+' E { S1.depth = 1; } | id;", "<S1.depth> 'depth' cannot be set on a left operand, which is parsed "
                                                 "before its alternative is known [left-operand]"},
        {"S : T '+' { T.depth = 1; } | id; T : S;", "<T.depth> 'depth' cannot be set on a left operand, which is "
                                                    "parsed before its alternative is known [left-operand]"},
        {"S : T '+' { scope; } | id; T : S;",
         "<scope> a scope cannot cover a left operand, which is parsed before its alternative is known; open it with "
         "'scope over' the later symbols [left-operand]"},
        {"S : id; builtin f { }", "<f> 'f' needs an equation for 'type', which has no default [missing-equation]"},
        {"S : id; builtin f, f { type = int; }",
         "<f> the builtin 'f' is already defined [duplicate-name] <f> it is defined here"},
    });
}

TEST(Mistakes, OneMisspellingIsReportedOnceInEachAlternative) {
    expectProblems({
        {"S : idd { declare id; id.type = id.type; };",
         "<idd> unknown token or nonterminal 'idd'; did you mean 'id'? [unknown-name]"},
        {"S : op=('+' | nom) { let t = op.text; };",
         "<nom> unknown token or nonterminal 'nom'; did you mean 'num'? [unknown-name]"},
        {"S : id { S.count = n + n; } | num { S.count = n; };",
         "<n> unknown name 'n' [unknown-name]\n<n> unknown name 'n' [unknown-name]"},
    });
}

TEST(Mistakes, AllAreReportedInOneRun) {
    EXPECT_EQ(problemsOf("S : Missing { S.count = nope(1 + true); }; fn f(): Int = int;"),
              "<Missing> unknown token or nonterminal 'Missing' [unknown-name]\n"
              "<nope> unknown function or type 'nope' [unknown-name]\n"
              "<true> an operand of '+' must be Int, but this is Bool [sort]\n"
              "<int> the result of 'f' must be Int, but this is Type [sort]");
}

std::string numbered(int count, std::string_view pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
    return text;
}

TEST(Limits, ForwardLets) {
    const auto chain = [](int n) {
        return fmt::format("S : id {{ {} let v{} = 0; }};", numbered(n, "let v{} = v{};"), n);
    };
    EXPECT_EQ(problemsOf(chain(ag::maxForwardLets)), "");
    EXPECT_EQ(problemsOf(chain(ag::maxForwardLets + 1)),
              "<v51> more than 50 lets in a row read a later one; define them in order [limit]");
}

TEST(Limits, MatchArms) {
    const auto match = [](int n) { return "match 0 {" + numbered(n - 1, "{} => {},") + "_ => 0}"; };
    const auto spec = [&](int n) { return "S : id { S.count = " + match(n) + "; };"; };
    EXPECT_EQ(problemsOf(spec(ag::maxMatchArms)), "");
    EXPECT_EQ(problemsOf(spec(ag::maxMatchArms + 1)),
              "<" + match(ag::maxMatchArms + 1) + "> a match may have at most 100 arms [limit]");
}

TEST(Limits, TheSizeOfSuper) {
    const auto spec = [](int terms) {
        return "syn all: [Int]; S : @a id { S.all = [" + numbered(terms - 2, "{},") +
               "0]; }; refine S@a { S.all = super; }";
    };
    EXPECT_EQ(problemsOf(spec(ag::maxSuperSize)), "");
    EXPECT_EQ(problemsOf(spec(ag::maxSuperSize + 1)),
              "<super> 'super' stands for more than 10000 terms; name it once with 'let ... in' [limit]");
}

} // namespace
} // namespace sorts_test
