#include "tests/limits/programs.hpp"

#include "tests/limits/repeat.hpp"

namespace limits {
namespace {

constexpr int million = 1'000'000;
constexpr int many = 200'000;
constexpr int deep = 1000;
constexpr int longChain = 5000;

/// How deep the stack reaches depends on the build.
constexpr const char* okOrTooDeep = "ok|1 limit: this is nested too deeply.*";
constexpr const char* tooManyScopes = "1 limit: looking this name up passes the limit of 10000 .*";
constexpr const char* tooManyCalls = "1 limit: the spec's function '.*' passes the limit of 20000000 calls.*";
constexpr const char* tooMuchWork = "1 limit: .* passes the limit of 20000000 (calls|comparisons).*";

/// The same constructs in each language. Statements may use the integer `x` and the array of integers `a`.
struct Dialect {
    std::string language;
    std::string program; ///< Declarations go at the first `%`, and statements at the second.
    std::string assign;  ///< Of the expression at `%`.
    std::string variable;
    std::string illTyped;
    std::string elseIf;
    std::string elseIfEnd; ///< Closes each `elseIf`.
    std::string block;
    std::string blockEnd;

    [[nodiscard]] std::string with(const std::string& declarations, const std::string& statements) const {
        std::string text = program;
        text.replace(text.rfind('%'), 1, statements);
        return text.replace(text.find('%'), 1, declarations);
    }
    [[nodiscard]] std::string set(const std::string& value) const {
        return std::string(assign).replace(assign.find('%'), 1, value);
    }
    [[nodiscard]] std::string around(const std::string& expression) const { return with("", set(expression)); }
};

Dialect oberonDialect(const std::string& language, const std::string& header, const std::string& end) {
    return {language,    header + "VAR x: INTEGER; a: ARRAY 9 OF INTEGER; % BEGIN % " + end,
            "x := %;\n", "known$: INTEGER;\n",
            "TRUE",      "IF x < $ THEN x := 1 ELSE\n",
            "END;",      "WHILE x < 1 DO\n",
            "END;"};
}

Dialect javaDialect(const std::string& language) {
    return {language,   "class A { int x; int[] a; % void f() { % } }",
            "x = %;\n", "int known$;\n",
            "true",     "if (x < $) x = 1; else\n",
            "",         "{ int v$;\n",
            "}"};
}

std::vector<Dialect> dialects() {
    return {
        {"crux", "var x: int; array a: int[9]; % func main(): void { % }", "let x = %;\n", "var known$: int;\n", "true",
         "if x < $ { } else {\n", "}", "while true { var v: int;\n", "}"},
        {"stmt", "var x: integer; var a: array[1..9] of integer; % % x = 1", "x = %;\n", "var known$: integer;\n",
         "true", "if x < $ then x = 1 else\n", "", "{ var v: integer;\n", "x = 1 };"},
        {"tiger", "let type t = array of int var a := t[9] of 0 var x := 0 % in % () end", "x := %;\n",
         "var known$ := 0\n", "\"s\"", "if x < $ then x := 1 else\n", "", "let function f() = (\n", "()) in end;"},
        {"ml", "let x = 1;; % %", "let _y = 0 + (%);;\n", "let known$ = 1;;\n", "true", "", "", "", ""},
        oberonDialect("oberon0", "MODULE m; ", "END m."),
        oberonDialect("oberon", "", "END."),
        javaDialect("minijava"),
        javaDialect("carray"),
    };
}

std::vector<ExtremeProgram> inAnyLanguage(const Dialect& d) {
    const std::string& l = d.language;
    return {
        {l, "MillionTerms", [d] { return d.around("x" + repeat(million - 1, "+1")); }},
        {l, "DeepParentheses", [d] { return d.around(nest(deep, "(x+", "1", ")")); }},
        {l, "ManyErrors", [d] { return d.with("", repeat(many, d.set(d.illTyped))); }, "200000 type: .*"},
        {l, "ManyUnknownNames", [d] { return d.with(repeat(many, d.variable), repeat(many, d.set("knowm$"))); },
         "200000 unknown-name: .*'knowm1'; did you mean 'known1'."},
        {l, "MillionParentheses", [d] { return d.around(nest(million, "(", "1", ")")); }, okOrTooDeep},
        {l, "MillionUnclosedParentheses", [d] { return d.around(nest(million, "(", "1", "")); },
         "1 (limit|syntax): .*"},
        {l, "DeepSyntaxError", [d] { return d.around(nest(deep, "(", "1 +", ")")); }, "1 syntax: .*"},
        {l, "ManySyntaxErrors", [d] { return d.with("", repeat(many, d.set("1 + * 2"))); }, "101 syntax: .*"},
    };
}

std::vector<ExtremeProgram> withStatements(const Dialect& d) {
    const std::string& l = d.language;
    return {
        {l, "ElseIfChain", [d] { return d.with("", nest(longChain, d.elseIf, d.set("1"), d.elseIfEnd)); }},
        {l, "DeepBlocks", [d] { return d.with("", nest(deep, d.block, d.set("1"), d.blockEnd)); }},
        {l, "DeepSubscripts", [d] { return d.around(nest(deep, "a[", "1", "]")); }},
        {l, "TooDeepBlocks", [d] { return d.with("", nest(many, d.block, d.set("1"), d.blockEnd)); }, okOrTooDeep},
        {l, "TooDeepSubscripts", [d] { return d.around(nest(many, "a[", "1", "]")); }, okOrTooDeep},
    };
}

std::vector<ExtremeProgram> inMl() {
    const auto doubled = [](const std::string& first) { return first + repeat(60, "let x$ = (x@, x@);;\n"); };
    return {
        {"ml", "ElseIfChain", [] { return "let f x = " + repeat(longChain, "if x < $ then 1 else\n") + "0;;"; }},
        {"ml", "DeepLets", [] { return "let x = " + nest(deep, "let y = ", "1", " in y") + ";;"; }},
        {"ml", "DeepFunctions", [] { return "let f = " + repeat(deep, "fun x$ -> ") + "x1;;"; }},
        {"ml", "TypeDoubles60Times", [=] { return doubled("let x0 = 1;;") + "let y = x60 + 1;;"; },
         R"(1 type: expected int, found \(\(\(.{100,1000}\.\.\.\)*)"},
        {"ml", "OpenTypeDoubles60Times",
         [] { return "let d x = (x, x);; let f x = " + nest(60, "d (", "x", ")") + ";; let b = f 1 = f 2;;"; }},
        {"ml", "VariablesDouble60Times", [=] { return doubled("let x0 = [];;"); }, "1 limit: .*inference.*"},
        {"ml", "DepthDoubles60Times", [] { return "let f0 x = (x, x);;" + repeat(60, "let f$ x = f@ (f@ x);;\n"); },
         "1 limit: .*"},
        {"ml", "TypeGrowsAtEachLine", [] { return "let f0 x = x;;" + repeat(many, "let f$ x = ref (f@ x);;\n"); },
         "1 limit: .*inference.*"},
        {"ml", "LongList", [] { return "let x = " + repeat(many, "1 :: ") + "[];;"; }, okOrTooDeep},
        {"ml", "ManyParameters", [] { return "let f " + repeat(many, "x$ ") + "= 1;;"; }, "1 limit: .*"},
    };
}

std::vector<ExtremeProgram> inPython() {
    return {
        {"python", "MillionTerms", [] { return "x" + repeat(million - 1, "+1"); }},
        {"python", "MillionParentheses", [] { return nest(million, "(", "1", ")"); }, okOrTooDeep},
        {"python", "ManyComprehensions", [] { return repeat(many, "x$ = [lambda: a for a in b]\n"); }},
        {"python", "ManyMisplacedJumps", [] { return repeat(many, "break\n"); }, "200000 placement: .*"},
    };
}

std::vector<ExtremeProgram> inTiger() {
    const auto wide = [] { return "let type r = {f0: int" + repeat(many - 1, ", f$: int") + "}\n"; };
    return {
        {"tiger", "WideRecord",
         [=] {
             return wide() + "var v := r{f0 = 0" + repeat(many - 1, ", f$ = 0") + "} in " + repeat(many, "v.f@;") +
                    "() end";
         }},
        {"tiger", "ErrorAboutAWideRecord", [=] { return wide() + "in r{} end"; },
         R"(1 type: r needs the fields \(f0, .*, f99, \.\.\.\), not \(\))"},
        {"tiger", "DeepArrayCreations",
         [] { return "let type t = array of int in " + nest(deep, "t[(", "1", "; 1)] of 0") + " end"; }},
        {"tiger", "BackwardAliases", [] { return "let type t0 = int " + repeat(many, "type t$ = t@\n") + "in end"; }},
        {"tiger", "ForwardAliases",
         [] { return "let " + repeat(many, "type t@ = t$\n") + "type t200000 = int in end"; }, okOrTooDeep},
        {"tiger", "AliasCycle", [] { return "let " + repeat(many, "type t@ = t$\n") + "type t200000 = t0 in end"; },
         "1 (cycle|limit): .*"},
        {"tiger", "ManyDuplicates", [] { return "let type t = int " + repeat(many, "type t = int\n") + "in end"; },
         "200000 duplicate-name: .*"},
    };
}

std::vector<ExtremeProgram> inStmt() {
    const auto wide = [] { return "var v: record f0: integer" + repeat(many - 1, ", f$: integer") + " end;\n"; };
    return {
        {"stmt", "WideRecord", [=] { return wide() + repeat(many, "v.f@ = 1;\n") + "v = v"; }},
        {"stmt", "ErrorsAboutAWideRecord", [=] { return wide() + repeat(deep, "v = 1;\n") + "v.g = 1"; },
         R"(1001 type: .* record f0: integer, .{100,1000}, \.\.\. end)"},
        {"stmt", "EqualWideRecords",
         [] {
             const std::string record = "record p: pointer to bool" + repeat(many, ", f$: integer") + " end;";
             return "var v: " + record + "var w: " + record + repeat(many, "v = w;\n") + "w = v";
         }},
        {"stmt", "Aliases", [] { return "type t0 = bool;" + repeat(many, "type t$ = t@;\n") + "return"; }},
        {"stmt", "DeepPointers",
         [] {
             const std::string type = repeat(deep, "pointer to ") + "bool;";
             return "var p: " + type + "var q: " + type + "p = q";
         }},
    };
}

std::vector<ExtremeProgram> inOberon(const std::string& l, const std::string& header, const std::string& end) {
    const auto module = [=](const std::string& declarations, const std::string& statements) {
        return header + declarations + " BEGIN " + statements + end;
    };
    const std::string record = l == "oberon" ? "POINTER TO RECORD " : "RECORD ";
    return {
        {l, "WideRecord",
         [=] {
             return module("VAR v: " + record + repeat(many, "f$: INTEGER;") + "END;", repeat(many, "v.f$ := 1;"));
         }},
        {l, "ElsifChain", [=] { return module("", "IF TRUE THEN " + repeat(longChain, "ELSIF TRUE THEN ") + "END "); }},
        {l, "Aliases", [=] { return module("TYPE t0 = INTEGER;" + repeat(many, "t$ = t@;"), ""); }},
        {l, "TooDeepRecords",
         [=] { return module("TYPE t = INTEGER; r = " + nest(many, "RECORD a: t; b: ", "t", " END") + ";", ""); },
         okOrTooDeep},
    };
}

std::vector<ExtremeProgram> inJava(const Dialect& d) {
    const std::string& l = d.language;
    const auto chain = [](int length, const std::string& members) {
        return "class C0 { }" + repeat(length, "class C$ extends C@ { " + members + " }");
    };
    return {
        {l, "DeepCasts", [d] { return d.around(nest(deep, "(int) (", "x", ")")); }},
        {l, "DeepCastsOrSubscripts", [d] { return d.around(nest(deep, "(a[", "x", "])")); }},
        {l, "WideClass", [d] { return d.with(repeat(many, "int f$;"), repeat(many, "this.f$ = 1;")); }},
        {l, "DeepInheritance", [] { return repeat(deep, "class C@ extends C$ { }") + "class C1000 { }"; }},
        {l, "TooDeepInheritance", [=] { return chain(10'001, ""); }, tooManyScopes},
        {l, "DeepOverrides", [=] { return chain(deep, "void f(int x) { }"); }},
        {l, "TooDeepOverrides", [=] { return chain(9000, "void f(int x) { }"); }, tooManyCalls},
        {l, "TooDeepNarrowings", [=] { return chain(9000, "C$ f() { return this; }"); }, tooManyCalls},
        {l, "TooManyInheritedOverloads", [=] { return chain(deep, "void f(C$ c) { f(c); }"); }, tooMuchWork},
        {l, "TooManyComparedOverloads",
         [=] {
             return chain(3000, "void f(C$[] c) { }") + "class D extends C3000 { void f() {" + repeat(deep, "f();") +
                    "} }";
         },
         "1 limit: finding which overloads hide others passes the limit of 20000000 comparisons.*"},
        {l, "ManyOverloads",
         [d] { return repeat(999, "class C$ { }") + d.with(repeat(999, "void g(C$ c) { g(c); }"), ""); }},
        {l, "TooManyOverloads",
         [d] { return repeat(1001, "class C$ { }") + d.with(repeat(1001, "void g(C$ c) { }"), ""); },
         "1 limit: 'g' has more than the limit of 1000 overloads.*"},
    };
}

} // namespace

std::vector<ExtremeProgram> extremePrograms() {
    std::vector<ExtremeProgram> all;
    const auto add = [&](const std::vector<ExtremeProgram>& more) { all.insert(all.end(), more.begin(), more.end()); };
    for (const Dialect& dialect : dialects()) {
        add(inAnyLanguage(dialect));
        if (!dialect.block.empty()) add(withStatements(dialect));
    }
    add(inMl());
    add(inPython());
    add(inTiger());
    add(inStmt());
    add(inOberon("oberon0", "MODULE m; ", "END m."));
    add(inOberon("oberon", "", "END."));
    add(inJava(javaDialect("minijava")));
    add(inJava(javaDialect("carray")));
    return all;
}

} // namespace limits
