#include "ag/dump/enum_name.hpp"
#include "tests/support/checked_spec.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

namespace {

using support::CheckedSpec;
using support::Example;

const std::string header = "language t; token id = /[a-z]+/; token num \"a number\" = /[0-9]+/;";

std::string show(const ag::Symbol& symbol, const ag::Spec& spec) {
    std::vector<std::string> parts;
    for (const int token : symbol.tokens) parts.push_back(spec.tokens[token].name);
    if (symbol.nonterminal >= 0) parts.push_back(spec.nonterminals[symbol.nonterminal].name);
    for (const ag::Symbol& part : symbol.parts) parts.push_back(show(part, spec));
    std::string text = fmt::format("{}({})", ag::enumName(symbol.form), fmt::join(parts, " "));
    if (symbol.occurrence == ag::absent) return text;
    const ag::Occurrence& occurrence = spec.productions[0].occurrences[symbol.occurrence];
    return fmt::format("{}={}:{}@{}", occurrence.name, text, ag::enumName(occurrence.count), occurrence.item);
}

TEST(Resolve, SymbolsAndTheirOccurrences) {
    for (const auto& [symbols, expected] : std::vector<Example>{
             {"'a' E1 id2", "tokens(a) E1=nonterminal(E):one@1 id2=tokens(id):one@2"},
             {"T12", "T12=nonterminal(T1):one@0"},
             {"('b' | ('a' | 'b'))", "tokens(b a)"},
             {"op=('+' | id)?", "optional(op=tokens(id +):optional@0)"},
             {"(id | 'x')", "choice(id=tokens(id):optional@0 tokens(x))"},
             {"'(' (a=E % ',')?", "tokens(() optional(separated(a=nonterminal(E):many@1 tokens(,)))"},
             {"all=(E+)", "plus(all=nonterminal(E):many@0)"},
             {"('e' E)", "sequence(tokens(e) E=nonterminal(E):one@0)"},
         }) {
        const CheckedSpec checked(header + "S : " + symbols + "; E : num; T1 : num;");
        ASSERT_EQ(checked.problems, "");
        std::vector<std::string> items;
        for (const ag::Symbol& item : checked.spec.productions[0].items) items.push_back(show(item, checked.spec));
        EXPECT_EQ(fmt::to_string(fmt::join(items, " ")), expected);
    }
}

TEST(Resolve, TokensHaveDescriptionsAndLevels) {
    const CheckedSpec checked(header + "reserved 'goto'; left '+'; right NEG id; left '+' '-';"
                                       "E : E1 '+' E2 | '-' E1 prec NEG | num;");
    ASSERT_EQ(checked.problems, "");
    std::string tokens;
    for (const ag::Token& token : checked.spec.tokens)
        tokens += fmt::format("{}:{} ", token.description, token.precedence);
    EXPECT_EQ(tokens, "the end of the file:0 an invalid token:0 id:2 a number:0 'goto':0 '+':1 '-':1 ");
    EXPECT_EQ(checked.spec.levels, (std::vector{ag::Associativity::left, ag::Associativity::right}));
    EXPECT_EQ(checked.spec.productions[1].precedence, 2);
}

TEST(Resolve, AnEmptySpecLacksTwoThings) {
    EXPECT_EQ(CheckedSpec("").problems,
              "<> the spec has no productions; add one, such as \"Program : 'begin' 'end' ;\" [incomplete]\n"
              "<> the spec has no name; start it with 'language NAME;' [incomplete]");
}

TEST(Resolve, MistakesInTheGrammarMakeItUnsound) {
    for (const auto& [text, expected] : std::vector<Example>{
             {"S : Exrp1 { require Exrp1.x; }; Expr : num;",
              "<Exrp1> unknown token or nonterminal 'Exrp1'; did you mean 'Expr'? [unknown-name]"},
             {"token id = /x/; S : id;",
              "<id> the token 'id' is already defined [duplicate-name] <id> it is defined here"},
             {"id : num;", "<id> the token 'id' is already defined [duplicate-name] <id> it is defined here"},
             {"S : x=(id num) { let y = x.text; };", "<x> 'x' must name one symbol or a choice of tokens [misplaced]"},
             {"S : id prec NEG;", "<NEG> no 'left', 'right' or 'nonassoc' line lists NEG [precedence]"},
             {"left id; right id; S : id;",
              "<id> id already has another associativity [precedence] <id> it is listed here"},
             {"left id; left num; left id num; S : id;", "<num> num already has another level than the one that this "
                                                         "line joins [precedence] <num> it is listed here"},
         }) {
        const CheckedSpec checked(header + text);
        EXPECT_EQ(checked.problems, expected);
        EXPECT_FALSE(checked.grammarIsSound) << text;
    }
}

TEST(Resolve, MistakesInDeclarationsLeaveTheGrammarSound) {
    for (const auto& [text, expected] : std::vector<Example>{
             {"left '+';", "<'+'> '+' has a precedence, but it is no token and no 'prec' names it [precedence]"},
             {"syn a: String;", "<String> unknown sort 'String'; the sorts are Type, Bool, Int, Text, Scope, Entry, "
                                "Node, Token, and enums [unknown-name]"},
             {"syn a: Tpye = 1;", "<Tpye> unknown sort 'Tpye'; did you mean 'Type'? [unknown-name]"},
             {"syn a: Int; inh a: Int = 0;",
              "<a> the attribute 'a' is already defined [duplicate-name] <a> it is defined here"},
             {"syn a: [Node];",
              "<[Node]> a Node cannot be stored in an attribute; store its text or its attributes [sort]"},
             {"type t(a: Token);",
              "<Token> a Token cannot be stored in a type; store its text or its attributes [sort]"},
             {"extern fn f(n: Node): Int;",
              "<Node> a Node cannot be passed to or from an extern function; pass its text or its attributes [sort]"},
             {"enum K { }", "<K> an enum needs at least one value [incomplete]"},
             {"inh a: Int;", "<a> 'a' needs a value at the root; add '= VALUE' [missing-equation]"},
             {"syn text: Text;", "<text> 'text' has a built-in meaning here; choose another name [duplicate-name]"},
             {"type none;", "<none> 'none' has a built-in meaning here; choose another name [duplicate-name]"},
             {"enum Int { a }", "<Int> 'Int' has a built-in meaning here; choose another name [duplicate-name]"},
             {"enum K { a } type a;",
              "<a> the enum value 'a' is already defined [duplicate-name] <a> it is defined here"},
             {"type f; fn f(): Int = 1;",
              "<f> the type 'f' is already defined [duplicate-name] <f> it is defined here"},
             {"type a(n: Int); type b(n: Text); fn f(t: Type): Bool = t.n;",
              "<Text> 'n' is Text here but Int in another type; one name has one sort [sort]"},
             {"names a { n: Int; } names b { n: Text; }",
              "<Text> 'n' is Text here but Int in another namespace; one name has one sort [sort]"},
             {"names a overloaded by parms { params: [Type]; }",
              "<parms> unknown entry attribute 'parms'; did you mean 'params'? [unknown-name]"},
             {"type a(x: Int) extends b(x); type b(x: Int) extends a(x);", "<a> the type 'b' extends itself [cycle]"},
             {"type a(x: Int); type b(x: Int) extends a(x, x);", "<a> 'a' has 1 part, not 2 [arity]"},
             {"type a(x: Int); type b(size: Int) extends a(sise);",
              "<sise> 'b' has no part 'sise'; did you mean 'size'? [unknown-name]"},
             {"type a(x: Int); type b(lazy y: Int) extends a(y);",
              "<y> 'y' is lazy Int, but the base's 'x' is Int [sort]"},
             {"type a(x: Int, y: Int); type b(x: Int) extends a(x, x);",
              "<x> 'x' already stands for another part of the base [duplicate-name]"},
             {"fn f(a: Int, a: Int): Int = 1;",
              "<a> the parameter 'a' is already defined [duplicate-name] <a> it is defined here"},
             {"fn f(): Int = 1; refine fn f(): Bool = true;",
              "<f> a refinement of 'f' must keep the sorts of its parameters and result [sort] <f> it is defined here"},
         }) {
        const CheckedSpec checked(header + "S : id;" + text);
        EXPECT_EQ(checked.problems, expected);
        EXPECT_TRUE(checked.grammarIsSound) << text;
    }
}

} // namespace
