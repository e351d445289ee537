// What the specs that are accepted turn into.

#include "ag/primitives/table.hpp"
#include "ag/sorts/terms.hpp"
#include "tests/ag/sorts/fixture.hpp"

#include <gtest/gtest.h>

namespace sorts_test {
namespace {

using support::CheckedSpec;
using support::Example;

CheckedSpec accept(const std::string& text) {
    CheckedSpec checked(text + common);
    EXPECT_EQ(checked.problems, "") << text;
    EXPECT_EQ(checked.problems.empty() ? breachesOfContract(checked.spec) : "", "") << text;
    return checked;
}

void expectRules(const std::vector<Example>& examples) {
    for (const auto& [text, expected] : examples)
        if (const CheckedSpec checked = accept(text); checked.problems.empty()) {
            EXPECT_EQ(showRules(checked.spec), expected) << text;
        }
}

/// Each example is an expression over these symbols.
void expectValues(std::vector<Example> examples) {
    for (auto& [text, expected] : examples) {
        text = "S : id E1 E2? '(' E3* ')' id2? { let v = " + text + "; };";
        expected = "v = " + expected;
    }
    expectRules(examples);
}

TEST(Terms, Operators) {
    expectValues({
        {"1 + 2 * -3", "add(1, multiply(2, negate(3)))"},
        {"1 <= 2 || 1 > 2", "either(negation(less(2, 1)), less(2, 1))"},
        {"int != bool", "negation(equal(int, bool))"},
        {"[] + [1]", "join(list, list(1))"},
        {"[1][0]", "item(list(1), 0)"},
        {"\"a{E1}{1}\"", "format(\"a\", textOf(E1), 1)"},
        {"quote(E1)", "quote(textOf(E1))"},
    });
}

TEST(Terms, ConversionsAreExplicit) {
    expectValues({
        {"[1, none]", "list(some(1), none)"},
        {"true ? none : []  == [1]", "choice(true, none, some(equal(list, list(1))))"},
        {"toInt(id.text) == 1", "equal(toInt(textOf(id)), some(1))"},
        {"toInt(id.text) ?? none", "orElse(toInt(textOf(id)), none)"},
        {"(none ?? []) + [1]", "join(orElse(none, list), list(1))"},
        {"[id, E1]", "list(place(id), E1)"},
        {"[id, vars[\"x\"]]", "list(lookUp(id), lookUp(\"x\"))"},
        {"contains([1], none)", "contains(list(some(1)), none)"},
        {"E3.count == [none]", "equal(collect(forEach(bind:_, E3, yield(some(.count(_))))), list(none))"},
        {"1 + (error \"m\" at E2 note \"n\")", "add(1, report:type(place(E2), \"m\", here, \"n\"))"},
    });
}

TEST(Terms, MembersAreLifted) {
    expectValues({
        {"E3.type", "collect(forEach(bind:_, E3, yield(.type(_))))"},
        {"E2.type", "choice(is(E2, somePattern(bind:_)), some(.type(_)), none)"},
        {"id2.hides", "choice(is(id2, somePattern(bind:_)), hides(lookUp(_)), none)"},
        {"methods[id].params", "collect(forEach(bind:_, lookUp(id), yield(.params(_))))"},
        {"vars[id of E1.type.fields]?", "tryLookUp(id, part:fields(.type(E1)))"},
        {"[e.count for e in E3 if e.type is int]",
         "collect(forEach(bind:e, E3, choice(is(.type(e), is:int), yield(.count(e)), block)))"},
    });
}

TEST(Terms, Patterns) {
    expectValues({
        {"E1.type is array(-1, t) && t == int",
         "both(is(.type(E1), is:array(valuePattern(-1), bind:t)), equal(t, int))"},
        {"toInt(\"1\") is (none | 1)", "is(toInt(\"1\"), eitherPattern(nonePattern, somePattern(valuePattern(1))))"},
        {"match 1 { 1 => 2, n => n }", "letIn:_(1, choice(is(_, valuePattern(1)), 2, letIn:n(_, n)))"},
        {"match [1] { [n] => n }",
         "letIn:_(list(1), choice(is(_, listPattern(bind:n)), n, report:rule(here, \"no arm of a match fits\")))"},
    });
}

TEST(Terms, Attributes) {
    expectRules({
        {"S : '(' E ')';", "type = .type(E)"},
        {"S : id E { require S.count == 0 else \"m\"; };",
         "choice(equal(ownAttribute:count, 0), block, block(report:type(here, \"m\"))); count = 0"},
        {"S : E1 E2 { E1.depth = S.depth; let v = E1.depth + E2.depth + E1.offset; };",
         "E1.depth = inherited:depth; v = add(add(childInput:depth, inherited:depth), .offset(E1))"},
        {"S : id { let a = b; let b = 1; };", "a = b; b = 1"},
    });
}

TEST(Terms, Entries) {
    expectRules({
        {"S : id { declare id; id.type = int; id.type after = id.type; };",
         "set:type(declared(id), int); after:type(declared(id), .type(declared(id))); set:kind(declared(id), "
         "variable)"},
        {"S : id+ { declare id in methods; id.params = []; };",
         "block(let:_(list), forEach(bind:_, id, set:params(declared(_), _)))"},
        {"S : id+ { for x in id { declare x in methods; x.params = []; } };",
         "forEach(bind:x, id, block(set:params(declared(x), list)))"},
    });
    const CheckedSpec checked = accept("S : id; builtin f, g { let t = int; type = t; }");
    const ag::Body& body = checked.spec.builtins.at(1).body;
    EXPECT_EQ(show(body.term, checked.spec, body.variables),
              "block(let:t(int), set:type(_, t), set:kind(_, variable))");
}

TEST(Terms, Refinements) {
    expectRules({
        {"S : @a id { S.count = 1; let x = 2; }; refine S@a { S.count = super + x; let x = -super; warn \"w\"; }",
         "count = add(1, x); x = negate(2); report:type(here, \"w\")"},
        {"S : @a E; refine S@a { S.type = array(1, super); E.depth = super; }",
         "type = array(1, .type(E)); E.depth = inherited:depth"},
        {"S : @a id { S.count = let n = 1 in n; }; refine S@a { S.count = super + super; }",
         "count = add(letIn:n(1, n), letIn:n(1, n))"},
    });
    const CheckedSpec checked = accept("S : id; refine fn numeric(t: Type): Bool = super(t) || numeric(t);");
    const ag::Body& body = checked.spec.functions.at(0).body;
    EXPECT_EQ(show(body.term, checked.spec, body.variables), "either(numeric#2(t), numeric#0(t))");
}

TEST(Terms, ScopesAreOrderedOutermostFirst) {
    const CheckedSpec checked =
        accept("S : id E1 E2 { let s = scope over E2 extends s; scope over E2, E1; scope onward; };");
    std::string scopes;
    for (const ag::Scope& scope : checked.spec.productions[0].scopes)
        scopes += fmt::format("[{},{}){}{} ", scope.firstItem, scope.endItem, scope.onward ? "onward" : "",
                              scope.base ? "base" : "");
    EXPECT_EQ(scopes, "[0,3)onward [1,3) [2,3)base ");
}

TEST(Terms, ANonterminalHasWhatIsDefinedReadOrCopied) {
    for (const auto& [text, expected] : std::vector<Example>{
             {"S : T; T : E | '(' T1 ')';", "S.type T.type E.type "},
             {"S : E | id;", "E.type "},
             {"S : id Plain* { for p in Plain { let n = outer([p]); } };"
              "fn outer(ns: [Node]): Int = inner(ns[0]).count; fn inner(n: Node): Node = n;",
              "E.type Plain.count "},
         }) {
        const CheckedSpec checked = accept(text);
        std::string held;
        for (const ag::Nonterminal& nonterminal : checked.spec.nonterminals)
            for (const int attribute : nonterminal.attributes)
                held += nonterminal.name + "." + checked.spec.attributes[attribute].name + " ";
        EXPECT_EQ(held, expected) << text;
    }
}

TEST(Terms, ATokenIsANameIfItsTextIsKept) {
    for (const auto& [rules, expected] : std::vector<Example>{
             {"let n = toInt(num.text); warn \"{id} {id.text}\";", ""},
             {"let t = id.type;", "id"},
             {"declare num in methods; num.params = [];", "num"},
             {"let same = spelling(op) == \"+\";", "+-"},
         }) {
        const CheckedSpec checked =
            accept("fn spelling(n: Node): Text = n.text; S : id op=('+' | '-') num {" + rules + "};");
        std::string names;
        for (const ag::Token& token : checked.spec.tokens) names += token.isName ? token.name : "";
        EXPECT_EQ(names, expected) << rules;
    }
}

/// Writes a message with `{...}` for each piece that is computed.
std::string wording(const ag::Term& term) {
    using Op = ag::Term::Op;
    if (term.op == Op::text) return term.text;
    if (term.op == Op::choice) return wording(term.operands[1]);
    if (term.op == Op::builtin)
        return term.primitive == ag::Primitive::quote ? "'" + wording(term.operands[0]) + "'"
                                                      : "a " + wording(term.operands[0]);
    if (term.op != Op::format) return fmt::format("{{{}}}", term.where.text());
    std::string text;
    for (const ag::Term& piece : term.operands) text += wording(piece);
    return text;
}

TEST(Terms, ATypeErrorWordsItsCondition) {
    for (const auto& [value, expected] : std::vector<Example>{
             {"E1.type == bool ? int : typeError", "E1: '{E1}' is a {E1.type} where a {bool} is needed"},
             {"E1.type != bool ? typeError : int", "E1: '{E1}' is a {E1.type} where a {bool} is needed"},
             {"E1.type == bool ? typeError : int", "E1: '{E1}' is a {E1.type}, which is not allowed here"},
             {"id.type == E1.type ? int : typeError", "here: '{id}' is a {id.type} but '{E1}' is a {E1.type}"},
             {"E1.type is (array | record) || int == E1.type ? int : typeError",
              "E1: '{E1}' is a {E1.type} where a array, a record or a {int} is needed"},
             {"numeric(E1.type) && numeric(E2.type) ? int : typeError",
              "E1: '{E1}' is a {E1.type}, which is not numeric; E2: '{E2}' is a {E2.type}, which is not numeric"},
             {"E1.type is array(n, _) && n > S.depth ? int : typeError",
              "E1: '{E1}' is a {E1.type} where a array is needed; "
              "then here: 'n > S.depth' must hold here, but n is {n} and S.depth is {S.depth}"},
             {"match E1.type { array(_, t) => t, _ => typeError }",
              "E1: '{E1}' is a {E1.type} where a array is needed"},
             {"match E1.type { int => int, bool => error \"m\", _ => typeError }",
              "E1: '{E1}' is a {E1.type} where a {int} is needed"},
             {"vars[id]?.type ?? typeError", "id: 'vars[id]?.type' has no value"},
         }) {
        const CheckedSpec checked = accept("S : id E1 E2 { S.type = " + value + "; };");
        std::string triples;
        forEachTerm(checked.spec.productions.at(0).rules.at(0).term, [&](const ag::Term& term) {
            for (std::size_t i = 0; term.op == ag::Term::Op::blame && i < term.operands.size(); i += 3) {
                const ag::Term& place = term.operands[i + 1];
                triples += fmt::format(
                    "{}{}{}: {}", i > 0 ? "; " : "", term.operands[i].op == ag::Term::Op::choice ? "then " : "",
                    place.operands.empty() ? "here" : place.where.text(), wording(term.operands[i + 2]));
            }
        });
        EXPECT_EQ(triples, expected) << value;
    }
}

TEST(Terms, BuiltInSignaturesComeFromTheirDeclarations) {
    const auto signature = [](std::string_view name) {
        std::string text;
        for (const ag::Sort& sort : ag::findFunction(name)->parameters) text += ag::sorts::spell(sort, {}) + " -> ";
        return text + ag::sorts::spell(ag::findFunction(name)->result, {});
    };
    EXPECT_EQ(signature("contains"), "[_] -> _ -> Bool");
    EXPECT_EQ(signature("toInt"), "Text -> Int?");
    EXPECT_EQ(signature("fresh"), "Type");
    expectRules({{"fn len(n: Int): Int = n; S : id { let v = len(1); };", "v = len#0(1)"}});
}

} // namespace
} // namespace sorts_test
