#include "ag/parse/parse.hpp"

#include "ag/parse/limits.hpp"
#include "tests/support/repeat.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace {

using namespace ag::syntax;
using support::repeat;

struct Parsed {
    explicit Parsed(std::string text) : source("x.ag", std::move(text)), spec(ag::parseSpec(source, diagnostics)) {}

    [[nodiscard]] std::string errors() const {
        std::string text;
        for (const auto& diagnostic : diagnostics) {
            const auto [line, column] = source.position(diagnostic.where.span.begin);
            text += fmt::format("{}:{}: {}\n", line, column, diagnostic.message);
        }
        return text;
    }

    agrt::Source source;
    agrt::Diagnostics diagnostics;
    Spec spec;
};

std::string show(const Phrase& phrase) {
    static const char* const forms[] = {
        "-",     "",       "",        "text",  "string",  "list",    "tuple", "braces",  "pair",  "regex", "sorted",
        "fold",  "member", "call",    "index", "index?",  "entries", "",      "",        "?:",    "is",    "either",
        "match", "letIn",  "collect", "for",   "error",   "warning", "fix",   "edit",    "block", "=",     "after",
        "+=",    "let",    "require", "if",    "forEach", "declare", "scope", "complete"};
    std::string text = forms[static_cast<int>(phrase.form)];
    if (!phrase.word.text.empty()) text += (text.empty() ? "" : ":") + phrase.word.text;
    for (const auto& operand : phrase.operands) text += ' ' + show(operand);
    return phrase.operands.empty() ? text : '(' + text + ')';
}

std::string show(const Symbol& symbol) {
    static const char* const forms[] = {"", "'", "seq", "or", "?", "*", "+", "%"};
    std::string text = forms[static_cast<int>(symbol.form)] + symbol.word.text;
    for (const auto& part : symbol.parts) text += ' ' + show(part);
    return (symbol.label.text.empty() ? "" : symbol.label.text + '=') +
           (symbol.parts.empty() ? text : '(' + text + ')');
}

using Table = std::initializer_list<std::pair<std::string, std::string>>;

TEST(Parse, Expressions) {
    for (const auto& [text, tree] : Table{
             {"a - b - c * -d", "(- (- a b) (* c (- d)))"},
             {"a || b && !c == d", "(|| a (&& b (== (! c) d)))"},
             {"a ?? b ?? c ? d : e ? f : g", "(?: (?? a (?? b c)) d (?: e f g))"},
             {"vars[id]? is none", "(is (index? vars id -) none)"},
             {"vars[id]? ?? x", "(?? (index? vars id -) x)"},
             {"vars[id]?? x", "(?? (index vars id -) x)"},
             {"vars[id of of]?.type", "(member:type (index? vars id of))"},
             {"xs[0]? a : b", "(?: (index xs 0 -) a b)"},
             {"xs[0] ? of : [b]", "(?: (index xs 0 -) of (list b))"},
             {"let in = a in in", "(letIn:in a in)"},
             {"let + match + error + entries", "(+ (+ (+ let match) error) entries)"},
             {"entries(fields of s)", "(entries:fields s)"},
             {"t is (a | b(_, [x], \"s\", -1))", "(is t (either a (call:b _ (list x) (string text:s) (- 1))))"},
             {"match a { b | c => 1, _ => 2, }", "(match a (either b c) 1 _ 2)"},
             {"[a for (a, b) in zip(x, y) if b]", "(collect a (for a b (call:zip x y)) b)"},
             {R"("a\{ // {c ? "{d}" : ""} /* }")", "(string text:a{ //  (?: c (string d) string) text: /* })"},
             {"\"a\nb\"", "(string text:a\nb)"},
             {"c ? error \"m\" at a : b", "(?: c (error (string text:m) a) b)"},
             {"a ?? error unknown-name (m) note \"n\" at b", "(?? a (error:unknown-name m - (string text:n) b))"},
         }) {
        const Parsed parsed("fn f(): T = " + text + ";");
        ASSERT_EQ(parsed.errors(), "") << text;
        EXPECT_EQ(show(parsed.spec.functions.at(0).body), tree);
    }
}

TEST(Parse, Statements) {
    for (const auto& [text, tree] : Table{
             {"id.type after = t;", "(after (member:type id) t)"},
             {"scope.if = 1; require = 2;", "(= (member:if scope) 1) (= require 2)"},
             {"require (a) else arity (m) at at;", "(require a (error:arity m at))"},
             {"require a; warn \"w\"; declare(x);", "(require a -) (warning (string text:w) -) (call:declare x)"},
             {"if a {} else if b {} else {}", "(if a block (block (if b block block)))"},
             {"for x in xs { f(); }", "(forEach (for x xs) (block call:f))"},
             {"declare id in types hoisted; declare from from B;",
              "(declare:hoisted id - types - -) (declare from - - - B)"},
             {"let e = declare D.name at x in v of s; complete t.m = s; complete(t);",
              "(let:e (declare (member:name D) x v s -)) (complete (member:m t) s) (call:complete t)"},
             {"scope of a, b over A reopens s;", "(scope (list a b) - s A)"},
             {"scope; scope onward; let s = scope over A, B extends b;",
              "(scope list - -) (scope:onward list - -) (let:s (scope list b - A B))"},
         }) {
        const Parsed parsed("rule r() {" + text + "}");
        ASSERT_EQ(parsed.errors(), "") << text;
        EXPECT_EQ(show(parsed.spec.functions.at(0).body), "(block " + tree + ")");
    }
}

TEST(Parse, Symbols) {
    for (const auto& [text, tree] : Table{
             {"(arg=E % ',')?", "(? (% arg=E ',))"},
             {"S? % ';'", "(% (? S) ';)"},
             {"op=('\\'' | a b | )+", "(+ op=(or '' (seq a b) seq))"},
             {"(prec avoid x)*", "(* (seq prec avoid x))"},
         }) {
        const Parsed parsed("N : " + text + ";");
        ASSERT_EQ(parsed.errors(), "") << text;
        EXPECT_EQ(show(parsed.spec.nonterminals.at(0).alternatives.at(0).symbols.at(0)), tree);
    }
}

TEST(Parse, AlternativesKeepLabelsPlacesAndComments) {
    const Parsed parsed("// A type.\ntype \"a type\" : // unattached\n\n"
                        "  // First,\n  // second.\n  | @minus '-' E prec NEG avoid { }\n  | x ; // Last.\n");
    ASSERT_EQ(parsed.errors(), "");
    const auto& nonterminal = parsed.spec.nonterminals.at(0);
    EXPECT_EQ(nonterminal.comment, "A type.");
    EXPECT_EQ(nonterminal.description.text, "a type");
    EXPECT_TRUE(nonterminal.alternatives.at(0).symbols.empty());
    const auto& minus = nonterminal.alternatives.at(1);
    EXPECT_EQ(minus.label.text, "minus");
    EXPECT_EQ(minus.where.text(), "'-' E");
    EXPECT_EQ(minus.precedence->word.text, "NEG");
    EXPECT_TRUE(minus.avoid);
    EXPECT_EQ(minus.comment, "First,\nsecond.");
    EXPECT_EQ(nonterminal.alternatives.at(2).comment, "Last.");
}

TEST(Parse, Declarations) {
    const Parsed parsed(R"(token t = /[/]\/"/; skip nested '(*' '*)'; reserved 'a' 'b';
        nominal type a, lazy(lazy lazy: [T]?, lazy: T) extends b(lazy) show "x";
        syn copy: T? copy = none; prelude "{ \" }"; extern fn e(): T; refine rule rule() {} refine fn@fn {})");
    ASSERT_EQ(parsed.errors(), "");
    const auto& spec = parsed.spec;
    EXPECT_EQ(spec.tokens.at(0).pattern.where.text(), R"([/]\/")");
    EXPECT_EQ(spec.tokens.at(1).closer.text, "*)");
    EXPECT_EQ(spec.tokens.at(3).pattern.text, "b");
    EXPECT_TRUE(spec.types.at(1).nominal);
    EXPECT_TRUE(spec.types.at(1).parts.at(0).lazy);
    EXPECT_FALSE(spec.types.at(1).parts.at(1).lazy);
    EXPECT_EQ(spec.types.at(1).parts.at(0).sort.element.at(0).where.text(), "[T]");
    EXPECT_TRUE(spec.attributes.at(0).copy);
    EXPECT_EQ(spec.preludes.at(0).text, "{ \" }");
    EXPECT_EQ(spec.functions.at(0).form, Function::Form::external);
    EXPECT_TRUE(spec.functions.at(1).refines);
    EXPECT_EQ(spec.refinements.at(0).nonterminal.text, "fn");
}

TEST(Parse, AnOperationSpansTheParenthesesOfItsOperands) {
    const Parsed parsed("fn f(): T = ((a + b) * (c));");
    EXPECT_EQ(parsed.spec.functions.at(0).body.where.text(), "(a + b) * (c)");
}

TEST(Parse, EachMistakeIsReportedOnce) {
    for (const auto& [text, errors] : Table{
             {"type a\ntype b c;",
              "2:1: expected '(', ',' or ';', found 'type'\n2:8: expected '(', ',' or ';', found 'c'\n"},
             {"tokn a = /;{/;\nsyn x T;", "1:1: expected a declaration, found 'tokn'; did you mean 'token'?\n"
                                          "2:7: expected ':', found 'T'\n"},
             {"A : a { x.y = ; x.z = 1 + ; } | b = | c ;",
              "1:15: expected an expression, found ';'\n1:27: expected an expression, found ';'\n"
              "1:37: expected a symbol, found '|'\n"},
             {"A : a {\n  x.y = 1\n  x.z = (2;\n} ;", "3:3: expected ';', found 'x'\n3:11: expected ')', found ';'\n"},
             {"A : a { x.y = 1;\n  | b { x.y 2; } ;",
              "2:3: expected a statement or '}', found '|'\n2:13: expected '=', found '2'\n"},
             {"A : a\nB : ) ;", "2:1: expected a symbol, '{', '|' or ';', found 'B'\n"
                                "2:5: expected a symbol, '{', '|' or ';', found ')'\n"},
             {"rule r() { if a b { f(); } else { g(); } 1; }",
              "1:17: expected '{', found 'b'\n1:42: expected a statement or '}', found '1'\n"},
             {"rule r() { error \"{a b}\" at x; require a else m; }",
              "1:22: expected '}', found 'b'\n1:47: expected a message, found 'm'\n"},
             {"rule r() { if a {", "1:18: expected '}', found the end of the file\n"},
             {"fn f(): T = \"a{b}c;", "1:13: this string never ends\n"},
             {"skip /a;\ntype /* a", "1:6: this pattern does not end on its line\n2:6: this comment never ends\n"},
             {"A : 'a ;\nB : '' '\\q';", "1:5: this literal does not end on its line\n2:5: a literal cannot be empty\n"
                                         "2:9: unknown escape; write \\\\ for a backslash\n"},
             {"language a; language b; \x1b", "1:22: the language is already named a\n"
                                              "1:25: expected a declaration, found the control character U+001B\n"},
             {"tests \"g\" { tset \"a\" `;}`; test \"b\" `x` eror; }",
              "1:13: expected a test or a setting, found 'tset'\n"
              "1:41: expected an expectation (error, warning, resolves to, ATTRIBUTE = VALUE) or ';', found 'eror'\n"},
             {"test \"a\" ``x`;", "1:10: this program never ends\n"},
         })
        EXPECT_EQ(Parsed(text).errors(), errors) << text;
}

TEST(Parse, TheSpellingsOfOtherLanguagesGetAHint) {
    const std::string andOr = "write '&&' for 'and', and '||' for 'or'\n";
    const std::string quotes = "a literal token stands in single quotes, as in 'while'\n";
    for (const auto& [text, errors] : Table{
             {"fn f(): T = a or b;", "1:15: " + andOr},
             {"rule r() { if (a == 1 and b) {} }", "1:23: " + andOr},
             {"fn f(): T = a && not b;", "1:18: write '!' for 'not'\n"},
             {"fn f(): T = a is not none;", "1:18: a pattern has no 'not'; write !(VALUE is PATTERN)\n"},
             {"fn f(): T = a == 'x';", "1:18: a Text stands in double quotes, as in \"text\"\n"},
             {R"(A : "if" a "then" | b ;)", "1:5: " + quotes},
             {R"(left '+' "-";)", "1:10: " + quotes},
             {"fn f(): T = match and { or => not, not => not is or };", ""},
         })
        EXPECT_EQ(Parsed(text).errors(), errors) << text;
}

std::string firstError(const std::string& text) {
    const Parsed parsed(text);
    EXPECT_LE(parsed.diagnostics.size(), 1U);
    return parsed.diagnostics.empty() ? "" : parsed.diagnostics.front().message;
}

TEST(Parse, NestingIsLimited) {
    const auto parentheses = [](int n) { return "fn f(): T = " + repeat("(", n) + "a" + repeat(")", n) + ";"; };
    EXPECT_EQ(firstError(parentheses(ag::parse::maxSpecNesting - 1)), "");
    const int many = 5000;
    for (const auto& text :
         {parentheses(ag::parse::maxSpecNesting), "fn f(): T = " + repeat("!", many) + "a;",
          "fn f(): T = " + repeat("a ?? ", many) + "a;", "fn f(): T = " + repeat("\"{", many) + ";",
          "fn f(): T = a is " + repeat("[", many) + ";", "syn a: " + repeat("[", many) + ";",
          "A : " + repeat("(", many) + ";", "rule r() {" + repeat("if a {", many) + repeat("}", many + 1),
          "rule r() {" + repeat("if a {} else ", many) + "{}}", repeat("tests \"g\" {", many) + repeat("}", many)})
        EXPECT_EQ(firstError(text), "this nests deeper than the limit of 100 levels") << text.substr(0, 30);
}

TEST(Parse, ChainsAreLimited) {
    const auto sum = [](int n) { return "a" + repeat(" + a", n); };
    const int limit = ag::parse::maxOperatorChain;
    EXPECT_EQ(firstError("fn f(): T = [" + sum(limit - 3) + ", " + sum(limit - 3) + "];"), "");
    for (const auto& text : {"fn f(): T = " + sum(limit) + ";", "fn f(): T = (" + sum(150) + ") * " + sum(150) + ";",
                             "A : a" + repeat("*", limit + 1) + ";"})
        EXPECT_EQ(firstError(text), "this chain of operators is longer than the limit of 200");
}

TEST(Parse, ErrorsAreLimited) {
    EXPECT_EQ(Parsed(repeat("1;", ag::parse::maxSpecSyntaxErrors)).diagnostics.back().code, "syntax");
    const Parsed parsed(repeat("1;", 1000));
    EXPECT_EQ(parsed.diagnostics.size(), ag::parse::maxSpecSyntaxErrors + 1U);
    EXPECT_EQ(parsed.diagnostics.back().message, "stopping at the limit of 100 syntax errors");
}

TEST(Parse, DamagedSpecsGiveLocatedErrors) {
    const std::string spec = R"(token id = /[a-z]+/; type a(lazy b: [T]?) show "{b}\n"; names v { t: T = a; }
E : @l x=('a' | E1)* % ',' prec P { require v[id]? is none else "{f("s")}" at x; for y in z { scope; } } | ;
fn f(a: T): T = match a { [x] => let y = x in y, _ => [1 for a in b] }; tests "g" { test "t" `p` error c at 1; })";
    ASSERT_EQ(Parsed(spec).errors(), "");
    std::mt19937 random(1);
    for (int round = 0; round < 1500; ++round) {
        auto text = round < static_cast<int>(spec.size()) ? spec.substr(0, round) : spec;
        if (text == spec)
            for (int edit = 0; edit < 3; ++edit) text[random() % text.size()] = spec[random() % spec.size()];
        const Parsed parsed(text);
        for (const auto& diagnostic : parsed.diagnostics) {
            ASSERT_LE(diagnostic.where.span.begin, diagnostic.where.span.end) << text;
            ASSERT_LE(diagnostic.where.span.end, text.size()) << text;
            ASSERT_FALSE(diagnostic.message.starts_with("expected ,")) << text;
        }
    }
}

} // namespace
