#include "tests/limits/specs.hpp"

#include "tests/limits/repeat.hpp"

namespace limits {
namespace {

constexpr int huge = 50'000;
constexpr const char* overLimit = "1 limit: .*";

std::string withRules(const std::string& rules) { return "P : 'a' { " + rules + " } ;"; }
std::string withValue(const std::string& value) { return withRules("let x = " + value + ";"); }
std::string withPattern(const std::string& pattern) { return "token t = /" + pattern + "/; P : t ;"; }
std::string declaring(const std::string& declarations) { return declarations + "P : 'a' ;"; }

std::vector<ExtremeSpec> deepSpecs() {
    return {
        {"Parentheses", [] { return withValue(nest(huge, "(", "1", ")")); }, overLimit},
        {"Sum", [] { return withValue("1" + repeat(huge, "+1")); }, overLimit},
        {"Negations", [] { return withValue(repeat(huge, "!") + "true"); }, overLimit},
        {"Choices", [] { return withValue(repeat(huge, "true ? 1 : ") + "1"); }, overLimit},
        {"Lets", [] { return withValue(repeat(huge, "let y$ = 1 in ") + "1"); }, overLimit},
        {"Selections", [] { return withValue("[1]" + repeat(huge, "[0]")); }, overLimit},
        {"Loops", [] { return withValue("[1" + repeat(huge, " for y$ in [1]") + "]"); }, overLimit},
        {"Strings", [] { return withValue(nest(huge, "\"{", "1", "}\"")); }, overLimit},
        {"Patterns", [] { return withValue("1 is " + nest(huge, "[", "_", "]")); }, overLimit},
        {"PatternChoices", [] { return withValue("1 is (0" + repeat(huge, " | $") + ")"); }, overLimit},
        {"ElseIfChain", [] { return withRules(repeat(huge, "if true { } else ") + "{ }"); }, overLimit},
        {"Sorts", [] { return declaring("syn s: " + nest(huge, "[", "Int", "]") + ";"); }, overLimit},
        {"Groups", [] { return "P : " + nest(huge, "(", "'a'", ")") + ";"; }, overLimit},
        {"Separators", [] { return "P : 'a'" + repeat(huge, " % 'b'") + ";"; }, "1 (limit|syntax): .*"},
        {"Comments", [] { return declaring(repeat(huge, "/* ") + "*/"); }},
        {"TokenGroups", [] { return withPattern(nest(huge, "(", "a", ")")); }, overLimit},
    };
}

std::vector<ExtremeSpec> wideSpecs() {
    return {
        {"Alternatives", [] { return "P : 'a'" + repeat(huge, " | 'k$'") + ";"; }, "[12] limit: .*"},
        {"Symbols", [] { return "Q : 'a'" + repeat(huge, " P$") + "; P : 'a' ;"; }, overLimit},
        {"Nonterminals", [] { return repeat(huge, "N@x : N$x ;") + "N50000x : 'a' ;"; }, overLimit},
        {"Rules", [] { return withRules(repeat(huge, "let x$ = 1;")); }, overLimit},
        {"Functions", [] { return declaring("fn f0(): Int = 1;" + repeat(huge, "fn f$(): Int = f@();")); }, overLimit},
        {"Types", [] { return declaring(repeat(huge, "type t$;")); }, overLimit},
        {"Subtypes", [] { return declaring("type t0;" + repeat(huge, "type t$ extends t@;")); }, overLimit},
        {"Attributes", [] { return declaring(repeat(huge, "inh a$: Int = 0;")); }, overLimit},
        {"Namespaces", [] { return declaring(repeat(huge, "names n$ { a$: Int; }")); }, overLimit},
        {"Tokens", [] { return declaring(repeat(huge, "token t$ = /x$/;")); }, overLimit},
        {"ReservedWords", [] { return declaring("reserved" + repeat(huge, " 'k$'") + ";"); }, overLimit},
        {"Precedences", [] { return declaring(repeat(huge, "left L$;")); }, overLimit},
        {"EnumValues", [] { return declaring("enum K { v0" + repeat(huge, ", v$") + " }"); }, overLimit},
        {"Parameters", [] { return declaring("fn f(p0: Int" + repeat(huge, ", p$: Int") + "): Int = 1;"); }, overLimit},
        {"Builtins", [] { return declaring("names n { a: Int; }" + repeat(huge, "builtin b$ { a = 1; }")); },
         overLimit},
        {"ListItems", [] { return withValue("[0" + repeat(huge, ", $") + "]"); }},
        {"Statements", [] { return declaring("rule r() {" + repeat(huge, "let x$ = 1;") + "}"); }, overLimit},
        {"UnknownNames", [] { return declaring(repeat(1000, "fn known$(): Int = knowm$();")); },
         "1000 unknown-name: .*"},
        {"LongLiteral", [] { return "P : '" + repeat(huge, "ab") + "' ;"; }, overLimit},
    };
}

std::vector<ExtremeSpec> explodingSpecs() {
    return {
        {"Automaton", [] { return withPattern("[ab]*a[ab]{30}"); }, overLimit},
        {"Repetitions", [] { return withPattern("((a{1000}){1000}){1000}"); }, overLimit},
        {"Sentences", [] { return repeat(60, "N@x : a=N$x b=N$x ;") + "N60x : 'a' ;"; }},
        {"Options", [] { return "P : " + repeat(200, "'a'? ") + "'b' ;"; }},
        {"Lookahead", [] { return repeat(60, "N@x : N$x 'a$' | N$x 'b$' ;") + "N60x : 'a' | '(' N0x ')' ;"; }},
        {"LeftRecursion", [] { return repeat(60, "N@x : N$x 'a$' | N$x 'b$' ;") + "N60x : 'a' | N0x 'c' ;"; }},
        {"ListSorts", [] { return withRules("let x0 = 1;" + repeat(900, "let x$ = [x@];")); }, "[1-9] limit: .*"},
    };
}

} // namespace

std::vector<ExtremeSpec> extremeSpecs() {
    std::vector<ExtremeSpec> all;
    for (const auto& kind : {deepSpecs(), wideSpecs(), explodingSpecs()})
        all.insert(all.end(), kind.begin(), kind.end());
    return all;
}

} // namespace limits
