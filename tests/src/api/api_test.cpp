#include "hosted.hpp"
#include "ml.hpp"

#include "tests/support/messages.hpp"
#include "tests/support/paths.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <future>

#ifdef BOOST_CONFIG_HPP
#error The API must not need Boost
#endif

namespace agrt {
namespace {

using support::messagesOf;
using support::refusalOf;

Result checkHosted(const std::string& text, const CheckOptions& options = {.tree = true}) {
    return check(hosted_checker::language(), Source("text", text), options);
}

std::string textsOf(const std::vector<TreeToken>& tokens) {
    std::string texts;
    for (const TreeToken& token : tokens) texts += token.text;
    return texts;
}

const Datum intType = Datum::type("int");

TEST(Tree, IsWalkedByTheNamesOfTheSpec) {
    const Result result = checkHosted("var a, b: c = 1; same b 2;");
    const std::vector<TreeNode> items = result.tree().root()->children("Item");
    ASSERT_EQ(items.size(), 2U);
    EXPECT_EQ(items[0].label(), "vars");
    EXPECT_EQ(textsOf(items[0].tokens("names")), "ab");
    EXPECT_EQ(items[0].token("typeName").text, "c");
    EXPECT_EQ(items[1].child("E2").text(), "2");
    EXPECT_EQ(items[1].child("E1")["type"].constructor(), "int");
    const Symbol used = items[1].child("E1").token("id").symbol();
    EXPECT_EQ(used, items[0].tokens("names")[1].symbol());
    EXPECT_EQ(used.declaration(), (Span{7, 8}));
    EXPECT_EQ(used["kind"].text(), "variable");
}

TEST(Tree, TellsTokensOfOneKindApart) {
    const Result result = checkHosted("marks 1; marks 1 2 3, [4 5] 6, [7 8]; marks 1, 2,;");
    std::string found;
    for (const TreeNode item : result.tree().root()->children())
        for (const char* name : {"first", "second", "inner", "outer"}) found += textsOf(item.tokens(name)) + '|';
    EXPECT_EQ(found, "1||||"
                     "1|2|47|36|"
                     "|||12|");
}

TEST(Tree, RefusesWhatIsNotThere) {
    const Result result = checkHosted("var a = 1;");
    const TreeNode item = result.tree().root()->child("Item");
    const TreeNode e = item.child("E");
    const auto refusal = [](const auto& action) { return refusalOf<std::logic_error>(action); };
    EXPECT_EQ(refusal([&] { return e.child("E1"); }), "E : num has no occurrence E1");
    EXPECT_EQ(refusal([&] { return item.token("typeName"); }),
              "this Item : 'var' (names=id % ',') (':' typeName=id)? '=' E ';' has 0 of typeName");
    EXPECT_EQ(refusal([&] { return e["size"]; }), "E has no attribute size");
    EXPECT_EQ(refusal([&] { return e.token("num").symbol(); }), "'1' names no entry");
    const Result plain = checkHosted("", {});
    EXPECT_EQ(refusal([&] { return plain.tree(); }), "the tree is built only with CheckOptions::tree");
}

TEST(Predeclared, TakesValuesOfEachSortAndDefaults) {
    const Datum tuple =
        Datum::type("tuple", {Datum::list({intType, Datum::attributeOf("integer", "type", "types")}), 2});
    const Datum empty = Datum::type("tuple", {Datum::list({}), std::nullopt});
    const Result result = checkHosted(
        "same a b; var a = 1;",
        {.tree = true, .predeclared = {{"a", {{"type", tuple}, {"kind", "constant"}}}, {"b", {{"type", empty}}}}});
    EXPECT_EQ(messagesOf(result),
              "tuple([int, int], 2) differs from tuple([], none)\n'a' is predeclared in this scope");
    const auto references = result.tree().references();
    EXPECT_EQ(references[0].symbol["kind"].text(), "constant");
    EXPECT_EQ(references[1].symbol["kind"].text(), "variable");
    EXPECT_EQ(references[1].symbol.declaration(), std::nullopt);
}

TEST(Predeclared, NominalTypesAreRecursiveAndDistinct) {
    const auto makeNode = [] {
        const Datum next = Datum::type("pointer", {Datum::attributeOf("head", "type")});
        return Datum::type("record",
                           {"node", Datum::scope({{"next", {{"type", next}}}, {"value", {{"type", intType}}}})});
    };
    const Datum node = makeNode();
    const CheckOptions options{
        .predeclared = {{"head", {{"type", node}}}, {"tail", {{"type", node}}}, {"other", {{"type", makeNode()}}}}};
    EXPECT_EQ(messagesOf(checkHosted("same head.next^.next^ tail; same tail.value 1;", options)), "");
    EXPECT_EQ(messagesOf(checkHosted("same head other;", options)),
              "node differs from node; the two types look alike but are different");
}

TEST(Predeclared, TypeVariablesAreGeneralised) {
    const Datum a = Datum::typeVariable("a");
    const CheckOptions options{
        .tree = true, .predeclared = {{"wrap", {{"type", Datum::type("arrow", {a, Datum::type("list", {a})})}}}}};
    const Result result = check(ml_checker::language(), Source("text", "let p = (wrap 1, wrap true);;"), options);
    EXPECT_EQ(result.tree().symbols().at(0)["type"].text(), "int list * bool list");
}

TEST(Predeclared, RefusesWhatDoesNotFitTheSpec) {
    const auto refusal = [](const Predeclared& entry) {
        return refusalOf<std::invalid_argument>([&] { checkHosted("", {.predeclared = {entry}}); });
    };
    const auto asType = [&](const Datum& type) {
        const std::string subject = "the attribute 'type' of the predeclared name 'a': ";
        const std::string message = refusal({"a", {{"type", type}}});
        return message.starts_with(subject) ? message.substr(subject.size()) : message;
    };
    EXPECT_EQ(refusal({"a"}), "the predeclared name 'a': it needs the attribute 'type', which has no default");
    EXPECT_EQ(refusal({"a", {}, "labels"}), "the predeclared name 'a': there is no namespace 'labels'");
    EXPECT_EQ(refusal({"integer", {{"type", intType}}, "types"}),
              "the predeclared name 'integer': it is declared already");
    EXPECT_EQ(refusal({"a", {{"size", 1}}}),
              "the attribute 'size' of the predeclared name 'a': its namespace has no such attribute");
    EXPECT_EQ(refusal({"a", {{"kind", "odd"}}}),
              "the attribute 'kind' of the predeclared name 'a': 'odd' is not in enum {variable, constant}");
    EXPECT_EQ(asType("int"), "expected Type, found Text");
    EXPECT_EQ(asType(Datum::type("real")), "there is no type 'real'");
    EXPECT_EQ(asType(Datum::type("tuple")), "the type 'tuple' has 2 parts, not 0");
    EXPECT_EQ(asType(Datum::type("tuple", {Datum::list({}), true})), "expected Int?, found Bool");
    EXPECT_EQ(asType(Datum::type("tuple", {Datum::list({}), Datum::integer(std::string(2000, '9'))})),
              "expected Int?, found no number, or one that is too large");
    EXPECT_EQ(asType(Datum::attributeOf("b", "type")), "'b' is not predeclared");
    EXPECT_EQ(asType(Datum::attributeOf("a", "type")), "the attribute 'type' of 'a' is not defined");
    const Result other = checkHosted("var b = 1;");
    EXPECT_EQ(asType(other.tree().symbols()[0]["type"]), "expected Type, found a value of another check");
}

TEST(Extern, GetsArgumentsAndGivesValuesOrErrors) {
    int calls = 0;
    const auto combine = [&](const ExternCall& call) {
        ++calls;
        return call[0].text() == "+" ? Datum::type("tuple", {call[1], call[1].items().size()})
                                     : call.error("cannot subtract " + call[1].items()[1].text());
    };
    const Result result = checkHosted("same 1 + 2 3; same 1 - 2 + 3 4;", {.externs = {{"combine", combine}}});
    EXPECT_EQ(messagesOf(result), "tuple([int, int], 2) differs from int\ncannot subtract int");
    EXPECT_EQ(result.diagnostics().back().where.text(), "1 - 2");
    EXPECT_EQ(calls, 2) << "a call with an error value is not made";
}

TEST(Extern, AnErrorValueWithoutAnErrorFailsTheCheck) {
    const Result result =
        checkHosted("same 1 + 2 3;", {.externs = {{"combine", [](auto&) { return Datum::error(); }}}});
    ASSERT_EQ(messagesOf(result),
              "the language's rules fail here: the result of the extern function 'combine' holds the error value");
    EXPECT_EQ(result.diagnostics().front().where.text(), "1 + 2");
}

TEST(Extern, MistakesOfTheHostAreNamed) {
    const auto refusal = [](const ExternFunction& function) {
        return refusalOf<std::logic_error>([&] { checkHosted("same 1 + 2 3;", {.externs = {function}}); });
    };
    EXPECT_EQ(messagesOf(checkHosted("same 1 + 2 3;")),
              "the language's rules fail here: no program supplies the extern function combine");
    EXPECT_EQ(refusal({"merge", [](auto&) { return 1; }}), "hosted has no extern function merge");
    EXPECT_EQ(refusal({"combine", [](auto& call) { return call[1]; }}),
              "the result of the extern function 'combine': expected Type, found [Type]");
    EXPECT_EQ(refusal({"combine", [](auto&) -> Datum { throw std::logic_error("mine"); }}), "mine");
}

TEST(Docs, QuoteTheExample) {
    const Source example = Source::read(support::sourcePath("examples/embed/calculate.cpp"));
    std::ifstream page(support::sourcePath("docs/cpp-api.md"));
    int quoted = 0;
    bool inCode = false;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("```")) {
            inCode = line == "```cpp";
        } else if (inCode) {
            ++quoted;
            EXPECT_NE(example.text().find(line), std::string::npos) << line;
        }
    }
    EXPECT_GT(quoted, 0);
}

TEST(Threads, CheckTwoLanguagesAtOnceWithSharedOptions) {
    const CheckOptions options{.tree = true, .predeclared = {{"n", {{"type", intType}}}}};
    const auto work = [&](const std::string& name) {
        std::string last;
        for (int round = 0; round < 50; ++round)
            last = messagesOf(checkHosted("same n " + name + ";", options)) + ", " +
                   messagesOf(check(ml_checker::language(), Source("text", "let a = n + " + name + ";;"), options));
        return last;
    };
    std::map<std::string, std::future<std::string>> running;
    for (const std::string name : {"xxx", "yyy", "zzz", "www"})
        running[name] = std::async(std::launch::async, work, name);
    for (auto& [name, messages] : running)
        EXPECT_EQ(messages.get(), "unknown variable '" + name + "', unknown name '" + name + "'");
}

} // namespace
} // namespace agrt
