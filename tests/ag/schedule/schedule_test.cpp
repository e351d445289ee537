#include "ag/pipeline.hpp"

#include <fmt/core.h>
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
              "<T.wanted = T.type> these rules need each other: T.wanted -> T -> T.wanted; a child gives no "
              "attribute until it has all its inputs [circular]");
    EXPECT_EQ(problemsOf("P : id { declare id; id.type = P.type; P.type = id.type; } ;"),
              "<id.type = P.type> these rules need each other: id.type -> P.type -> id.type [circular]");
}

TEST(Schedule, AChainCannotFeedAHoistedEntry) {
    EXPECT_THAT(problemsOf("P : D* ;\nD : id { declare id hoisted; id.type = D.count == 0 ? int : box(int); } ;"),
                testing::EndsWith("> id.type uses a chain, but names in its scope are hoisted, so it may be computed "
                                  "out of order [chain-order]"));
}

} // namespace
