#include "carray.hpp"
#include "minijava.hpp"
#include "ml.hpp"

#include "tests/src/exchange/tool.hpp"

#include <agrt/exchange/modules.hpp>

#include <gtest/gtest.h>

#include <random>

namespace agrt {
namespace {

const Tool java{minijava_checker::language()};
const Tool carray{carray_checker::language()};
const Tool ml{ml_checker::language()};

const std::string shapes = R"(
    class Shape { Shape next; private int id; String name() { return ""; } int grow(int n) { return n; } }
    class Square extends Shape { Square(int side) {} boolean grow(Shape to) { return true; } })";

std::string inMethod(const std::string& statements) { return "class Main { void main() { " + statements + " } }"; }

TEST(MiniJava, ClassesAreUsedAndExtendedInOtherFiles) {
    const Imports imports{java.exported("shapes", shapes)};
    EXPECT_EQ(java.messages(inMethod("Square s = new Square(1); int n = s.next.next.grow(2); boolean b = s.grow(s);"),
                            imports),
              "");
    EXPECT_EQ(java.messages(inMethod("int n = new Shape().id;"), imports), "'id' is private to Shape");
    EXPECT_EQ(java.messages("class Circle extends Shape { boolean grow(int n) { return true; } }", imports),
              "grow(int) must return int, as it does in Shape");
}

TEST(MiniJava, TheClassesOfThePreludeStayThemselves) {
    EXPECT_EQ(java.messages(
                  inMethod("String s = new Shape().name(); Object o = new Square(1); int n = new Shape().hashCode();"),
                  {java.exported("shapes", shapes)}),
              "");
}

TEST(MiniJava, AClassIsTheSameByEveryRoute) {
    const Interface base = java.exported("shapes", shapes);
    const Interface maker = java.exported("maker", "class Maker { static Square make() { return null; } }", {base});
    const Interface taker = java.exported("taker", "class Taker { static void take(Shape s) {} }", {base});
    EXPECT_EQ(java.messages(inMethod("Taker.take(Maker.make());"), {maker, taker}), "");
    EXPECT_EQ(java.messages(inMethod("Shape s = Maker.make(); Taker.take(s);"), {maker, base, taker, base}), "");
    EXPECT_EQ(java.messages(inMethod("Square s;"), {maker}), "unknown class 'Square'");
}

TEST(MiniJava, OnlyDeclarationsBearOnAnInterface) {
    const Interface first = java.exported("a", "class A { int f() { return 1; } }");
    EXPECT_EQ(java.exported("./x/../a", "class A {\n int f() { int n = 2; return n; } }").bytes, first.bytes);
}

TEST(Identity, ModulesThatLookAlikeAreTwo) {
    const Interface one = ml.exported("one", "let x = 1;;");
    const Interface truth = ml.exported("truth", "let x = true;;");
    EXPECT_EQ(ml.messages("let y = x + 1;;", {one, truth, ml.exported("two", "let x = 2;;")}), "");
    EXPECT_EQ(ml.messages("let y = x + 1;;", {one, truth, one}), "");

    const Interface left = java.exported("left/a", "class A {}");
    const Interface right = java.exported("right/a", "class A {}");
    EXPECT_EQ(java.refusal({left, right}), "cannot import 'right/a': it declares 'A', and so does 'left/a'");
    EXPECT_EQ(java.messages(inMethod("A a = U.a;"), {right, java.exported("user", "class U { static A a; }", {left})}),
              "expected A, found A; the two types look alike but are different");
}

TEST(Identity, AnInterfaceMadeAgainstAnotherVersionIsRefused) {
    const Interface old = ml.exported("a", "let x = 1;;");
    const Interface user = ml.exported("user", "let y = x;;", {old});
    const Interface indirect = ml.exported("indirect", "let z = y;;", {user});
    Interface changed = ml.exported("a", "let x = true;;");
    changed.name = "a.agi";
    const std::string cause = "': it was made against another version of 'a' than 'a.agi' holds; export it again";
    EXPECT_EQ(ml.refusal({changed, user}), "cannot import 'user" + cause);
    EXPECT_EQ(ml.refusal({indirect, changed}), "cannot import 'indirect" + cause);
    EXPECT_EQ(ml.refusal({user, ml.exported("newer", "let w = x;;", {changed})}),
              "cannot import 'newer': it and 'user' were made against different versions of 'a'; export the older one "
              "again");
    EXPECT_EQ(ml.messages("let n = z + 1;;", {ml.exported("a", "let x = 2;;"), user, indirect}), "");
}

TEST(Identity, TheHostMayNameAModule) {
    const auto exported = [](const std::string& source) {
        return check(ml.language, Source(source, "let x = 1;;"), {.exports = true, .module = "m"}).exported().bytes;
    };
    EXPECT_EQ(exported("here"), exported("there"));
}

TEST(CArray, AConstantArrayFieldStaysConstant) {
    const Imports imports{carray.exported("table", "class Table { static int const[][] rows; }")};
    EXPECT_EQ(carray.messages(inMethod("int n = Table.rows[0][1]; int const[][] copy = Table.rows;"), imports), "");
    EXPECT_EQ(carray.messages(inMethod("Table.rows[0][1] = 2;"), imports),
              "'Table.rows[0][1]' is an element of a constant array, so it cannot change");
    EXPECT_EQ(carray.messages(inMethod("int[][] open = Table.rows;"), imports),
              "expected int[][], found int const[][]");
}

TEST(Ml, SchemesStayPolymorphicAndLaterBindingsHide) {
    const Interface first =
        ml.exported("first", "let swap p = (snd p, fst p);; let n = true;; let n = 1;; let m = 1;;");
    const Interface second = ml.exported("second", "let m = true;; let r = ref [];; let u = r := n :: [];;", {first});
    EXPECT_EQ(ml.messages("let a = not (fst (swap (n, m)));; let b = fst (swap ((), n)) + 1;;", {first, second}), "");
    EXPECT_EQ(ml.messages("let c = not r;;", {second}), "expected bool, found int list ref");
}

TEST(Ml, ATypeThatIsNotFullyKnownIsNotExported) {
    const Result result = check(ml.language, Source("weak", "let r = ref [];;"), {.exports = true});
    EXPECT_EQ(messagesOf(result), "cannot export 'r': its type is not fully known");
    EXPECT_THROW(static_cast<void>(result.exported()), std::logic_error);
}

const std::string everySort =
    "type node = { next: ^node; row: [3](int, bool, ()); }; type big = extend node { f: file; };"
    "type loop = ^loop; alias link = node;";

TEST(Modules, EverySortArrives) {
    const Imports imports{modules.exported("all", everySort)};
    EXPECT_EQ(modules.messages("same target field next of big node; same field f of big file; aliases link node;"
                               "type again = ^again; same loop again; same field row of node int;",
                               imports),
              "array(-3, tuple([int, bool, tuple([])])) differs from int");
    const Result result =
        check(modules.language, Source("main", "same link link;"), {.tree = true, .imports = imports});
    std::string attributes;
    for (const auto& [name, value] : result.tree().references().front().symbol.attributes())
        attributes += value.text() + '|';
    EXPECT_EQ(attributes, "record|node|boxed|é|true, |");
}

TEST(Modules, AnEntryMayArriveBeforeItsFile) {
    const Interface base = modules.exported("base", "type a = {};");
    const Interface user = modules.exported("user", "alias b = a;", {base});
    EXPECT_EQ(modules.messages("aliases b a; same a b;", {user, base}), "");
    EXPECT_EQ(modules.messages("hides b; same a b;", {user}), "unknown type 'a'");
    EXPECT_EQ(modules.messages("type b = int;", {user}), "'b' is predeclared in this scope");
}

TEST(Modules, WhatTheHostPredeclaresStaysItself) {
    CheckOptions options{.predeclared = {{"socket", {{"type", Datum::type("handle")}}}}, .exports = true};
    options.imports = {check(modules.language, Source("a", "type s = (socket);"), options).exported()};
    EXPECT_EQ(messagesOf(check(modules.language, Source("b", "same s (socket);"), options)), "");
}

TEST(Modules, TheHostMayPredeclareMoreOrLess) {
    const Predeclared socket{"socket", {{"type", Datum::type("handle")}}};
    const Predeclared pipe{"pipe", {{"type", Datum::type("handle")}}};
    const Imports imports{
        check(modules.language, Source("a", "type s = socket;"), {.predeclared = {socket}, .exports = true})
            .exported()};
    EXPECT_EQ(messagesOf(check(modules.language, Source("b", "same s socket;"),
                               {.predeclared = {pipe, socket}, .imports = imports})),
              "");
    EXPECT_EQ(modules.messages("same s s;", imports), "");
}

TEST(Modules, DepthAndSharingCostNothingExtra) {
    std::string text = "type t0 = int; type r0 = { x: int; };";
    for (int i = 1; i <= 5000; ++i) {
        const std::string now = std::to_string(i);
        const std::string before = std::to_string(i - 1);
        text +=
            "type t" + now + " = (t" + before + ", t" + before + "); type r" + now + " = extend r" + before + " {};";
    }
    const Interface deep = modules.exported("deep", text);
    const Interface last = modules.exported("last", "type t = t5000; type r = r5000;", {deep});
    EXPECT_EQ(modules.messages("same t t5000; same field x of r int;", {last, deep}), "");
}

TEST(Refusal, NamesTheCause) {
    const Interface sound = java.exported("a", "class A {}");
    const auto changedAt = [&](std::size_t offset) {
        Interface file = sound;
        file.bytes[offset] ^= 1;
        return Imports{file};
    };
    EXPECT_EQ(java.refusal({{"a", "class A {}"}}), "cannot import 'a': it is not a file that --export wrote");
    EXPECT_EQ(java.refusal(changedAt(exchange::magic.size())),
              "cannot import 'a': it has format 3, which only a later release of ag reads");
    EXPECT_EQ(java.refusal(changedAt(sound.bytes.size() - 1)), "cannot import 'a': it is damaged; export it again");
    EXPECT_EQ(carray.refusal({sound}), "cannot import 'a': it is for the language minijava, not carray");
    for (std::size_t size = exchange::magic.size(); size < sound.bytes.size(); ++size)
        ASSERT_EQ(java.refusal({{"a", sound.bytes.substr(0, size)}}),
                  "cannot import 'a': it is damaged; export it again");
}

/// Damages the file behind a right checksum. What is still accepted must stand being used, printed and exported again.
void fuzz(const Tool& tool, const std::string& library, const std::string& program) {
    const Interface sound = tool.exported("sound", library);
    const std::size_t body = 1 + tool.language.name.size();
    std::mt19937 random(1);
    int accepted = 0;
    constexpr int rounds = 1500;
    for (int round = 0; round < rounds; ++round) {
        std::string payload = sound.bytes.substr(exchange::withHeader("").size());
        for (auto edits = 1 + random() % 2; edits != 0; --edits) {
            const std::size_t at = body + random() % (payload.size() - body);
            const auto byte = static_cast<char>(random() % (random() % 4 == 0 ? 256 : 12));
            payload.replace(at, random() % 8 != 0 ? 1 : 0, random() % 8 != 0 ? 1 : 0, byte);
        }
        Imports imports{{"damaged", exchange::withHeader(payload)}};
        try {
            const Result result =
                check(tool.language, Source("main", program), {.tree = true, .imports = imports, .exports = true});
            for (const Reference& reference : result.tree().references())
                for (const NamedValue& attribute : reference.symbol.attributes())
                    static_cast<void>(attribute.value.text());
            ++accepted;
        } catch (const BadInterface& refusal) {
            ASSERT_TRUE(std::string_view(refusal.what()).starts_with("cannot import 'damaged': "));
        }
    }
    EXPECT_GT(accepted, rounds / 20) << "the damage should often get past the reader";
    EXPECT_LT(accepted, rounds);
}

TEST(Fuzz, DamageBehindARightChecksumIsSafe) {
    fuzz(modules, everySort,
         "type a = (big, loop, link); same target field next of big node; same loop ^loop; hides link;");
    fuzz(ml, "let swap p = (snd p, fst p);; let twice f x = f (f x);;", "let a = twice swap (1, 2);; let b = swap;;");
    fuzz(java, shapes,
         "class C extends Square { C() { super(1); } int grow(int n) { Object o = next; return name().length(); } }");
}

} // namespace
} // namespace agrt
