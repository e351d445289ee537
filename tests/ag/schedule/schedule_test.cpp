#include "ag/pipeline.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace {

constexpr std::string_view declarations = R"(language test;
token id = /[a-z]+/;
type int; type box(lazy of: Type);
syn type: Type; inh wanted: Type = int; chain count: Int = 0;
names vars { type: Type; }
)";

ag::Analysis analysed(std::string_view productions) {
    return ag::analyse({"test.ag", fmt::format("{}{}", declarations, productions)}, {});
}

std::string problemsOf(std::string_view productions) {
    const ag::Analysis analysis = analysed(productions);
    std::string problems;
    for (const agrt::Diagnostic& each : analysis.diagnostics)
        problems += fmt::format("<{}> {} [{}]", each.where.text(), each.message, each.code);
    return problems;
}

std::string deferredIn(std::string_view productions) {
    const ag::Analysis analysis = analysed(productions);
    if (!analysis.diagnostics.empty()) return analysis.diagnostics.front().message;
    const std::string schedule = ag::describeSchedule(analysis);
    return schedule.substr(schedule.find("Deferred:\n"));
}

TEST(Schedule, RulesThatRunFromLeftToRightDeferNothing) {
    EXPECT_EQ(deferredIn("P : T1 T2 { T2.wanted = T1.type; } ;\nT : id { T.type = T.wanted; } ;"),
              "Deferred:\n  nothing\n");
}

TEST(Schedule, ANameThatTravelsUpDefersNothing) {
    EXPECT_EQ(deferredIn("syn name: Token;\nP : D T { declare D.name from T; D.name.type = int; } ;\n"
                         "D : id { D.name = id; } ;\nT : id { T.type = id.type; } ;"),
              "Deferred:\n  nothing\n");
}

TEST(Schedule, AHoistedNameCannotWaitForALookUp) {
    EXPECT_EQ(problemsOf("P : D* ;\nD : id { let e = declare vars[id]? is none ? id : none hoisted; e.type = int; } ;"),
              "<declare vars[id]? is none ? id : none hoisted> this name must be declared before any is looked up, "
              "because it is hoisted [circular]");
    EXPECT_THAT(
        problemsOf("P : D* ;\nD : 'a' id { declare id hoisted; id.type = int; }\n"
                   "  | 'b' id { if vars[id]? is none { declare id; id.type = int; } } ;"),
        ::testing::HasSubstr("because it stands among hoisted names; so must all that stands in the same 'if'"));
    EXPECT_THAT(
        problemsOf("names modules { members: Scope; }\nP : id D* { scope over D reopens modules[id].members; } ;\n"
                   "D : id { declare id hoisted; id.type = int; } ;"),
        ::testing::HasSubstr("must be reopened before any name is looked up, because it has hoisted names"));
}

TEST(Schedule, AnInputFromTheRightDefersItsAlternative) {
    EXPECT_EQ(deferredIn("P : T1 T2 { T1.wanted = T2.type; } ;\nT : id { T.type = T.wanted; } ;"),
              "Deferred:\n"
              "  P : T1 T2\n"
              "    because T1.wanted is needed before it is parsed or known: `T1.wanted = T2.type` at test.ag:6:13\n"
              "    skimmed, and checked later: T1, T2\n");
}

TEST(Schedule, HoistingDefersUpToTheScopeAndNoFarther) {
    EXPECT_EQ(deferredIn("P : B* ;\nB : '{' D* '}' { scope; } ;\nD : id { declare id hoisted; id.type = int; } ;"),
              "Deferred:\n"
              "  B : '{' D* '}'\n"
              "    because D hoists names: `D` at test.ag:7:9\n"
              "    declared while parsing: D\n"
              "  D : id\n"
              "    because it hoists a name: `declare id hoisted` at test.ag:8:10\n"
              "    declared while parsing: id\n");
}

TEST(Schedule, ALazyPartWaits) {
    EXPECT_EQ(deferredIn("T : '^' T1 { T.type = box(T1.type); } | id { T.type = box(int); } ;"),
              "Deferred:\n"
              "  T : '^' T1\n"
              "    because it has a lazy part: `T1.type` at test.ag:6:27\n"
              "    skimmed, and checked later: T1\n"
              "    its lazy parts wait until no definition is under way\n");
}

TEST(Schedule, ACycleIsShownAsItsPath) {
    EXPECT_EQ(problemsOf("P : T { T.wanted = T.type; } ;\nT : id { T.type = T.wanted; } ;"),
              "<T.wanted = T.type> these rules need each other: T.wanted -> T.type -> T.wanted [circular]");
    EXPECT_EQ(problemsOf("P : id { declare id; id.type = P.type; P.type = id.type; } ;"),
              "<id.type = P.type> these rules need each other: id.type -> P.type -> id.type [circular]");
}

TEST(Schedule, AChainMayFeedAHoistedEntry) {
    EXPECT_EQ(problemsOf("P : D* ;\nD : id { declare id hoisted; id.type = D.count == 0 ? int : box(int); } ;"), "");
}

TEST(Schedule, AChildMayTakeAnInputFromAnAttributeThatDoesNotNeedIt) {
    EXPECT_EQ(deferredIn("P : T { T.wanted = T.type; } ;\nT : id { T.type = int; require T.wanted == int; } ;"),
              "Deferred:\n"
              "  P : T\n"
              "    because the rules of T cannot all run together: `T` at test.ag:6:5\n"
              "    declared while parsing: T\n"
              "  T : id\n"
              "    because the rules of T cannot all run together: `T` at test.ag:6:5\n");
}

TEST(Schedule, AChildThatUnifiesIsNotSplit) {
    EXPECT_EQ(
        problemsOf("P : T { T.wanted = T.type; } ;\nT : id { T.type = fresh(); require unify(T.wanted, int); } ;"),
        "<T.wanted = T.type> these rules need each other: T.wanted -> T -> T.wanted; the rules under T unify "
        "types, so they run in order and T gives no attribute until it has all its inputs. Pass it a fresh() "
        "variable, and unify that afterwards [circular]");
}

TEST(Schedule, MarkingAChildInItsOwnInputDefersNothing) {
    EXPECT_EQ(deferredIn("P : id T { T.wanted = id.text == \"a\" ? int : error \"no\" at T; } ;\n"
                         "T : id { T.type = T.wanted; } ;"),
              "Deferred:\n  nothing\n");
}

TEST(Schedule, OnlyAProgramWithACyclePaysForSplitting) {
    EXPECT_EQ(deferredIn("P : id T { declare id from T; id.type = T.type; } ;\n"
                         "T : id { T.type = int; require id.type == int; } ;"),
              "Deferred:\n  nothing\n"
              "Deferred too when a program meets a cycle and is checked again:\n  P : id T\n  T : id\n");
}

} // namespace
