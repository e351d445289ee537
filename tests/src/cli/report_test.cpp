#include <agrt/cli/report.hpp>
#include <agrt/messages/findings.hpp>

#include <gtest/gtest.h>

namespace agrt {
namespace {

struct Printed {
    std::string out;
    std::string error;
    int status;
};

/// The report of a run over a file with two errors and a warning, a clean file and a missing one.
Printed print(OutputFormat format, unsigned maxErrors) {
    const Source source("a é.x", "é \"b\"\nc");
    const Diagnostics diagnostics{{{&source, {3, 6}}, "type", "bad \"b\" \xFF", {{{&source, {0, 2}}, "see"}}},
                                  {{&source, {7, 8}}, "arity", "too many"},
                                  {{&source, {8, 8}}, "style", "old", {}, Severity::warning}};
    const CheckerSettings settings{.program = "x-check", .files = {}, .format = format, .maxErrors = maxErrors};
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    ReportPrinter reporter("x", settings);
    Findings findings;
    for (const Diagnostic& diagnostic : diagnostics) findings.add(diagnostic);
    const std::size_t omittedErrors = findings.limitErrors(maxErrors);
    reporter.add(reportOn(source, findings, omittedErrors, settings));
    reporter.add(reportOn(Source("clean", ""), {}, 0, settings));
    reporter.add({.file = "/gone", .status = exitTrouble, .trouble = "cannot read"});
    const int status = reporter.finish();
    return {testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr(), status};
}

TEST(Report, TextCapsErrorsButNotWarnings) {
    const Printed printed = print(OutputFormat::text, 1);
    EXPECT_EQ(printed.error, "a é.x:1:3: error: bad \"b\" � [type]\n    é \"b\"\n      ^~~\n"
                             "a é.x:1:1: note: see\n"
                             "a é.x:2:2: warning: old [style]\n    c\n     ^\n"
                             "a é.x: 1 more error; --max-errors 0 shows all\n"
                             "x-check: error: cannot read\n");
    EXPECT_EQ(printed.out, "");
    EXPECT_EQ(printed.status, exitTrouble);
}

TEST(Report, Json) {
    EXPECT_EQ(print(OutputFormat::json, 0).out, R"({"diagnostics":[
{"code":"type","endColumn":6,"endLine":1,"file":"a é.x","message":"bad \"b\" �","notes":[{"endColumn":2,"endLine":1,"file":"a é.x","message":"see","startColumn":1,"startLine":1}],"severity":"error","startColumn":3,"startLine":1},
{"code":"arity","endColumn":2,"endLine":2,"file":"a é.x","message":"too many","notes":[],"severity":"error","startColumn":1,"startLine":2},
{"code":"style","endColumn":2,"endLine":2,"file":"a é.x","message":"old","notes":[],"severity":"warning","startColumn":2,"startLine":2}
],"omittedErrors":0,"unchecked":[{"file":"/gone","message":"cannot read"}]}
)");
}

TEST(Report, SarifDoublesBraces) {
    const std::string item = sarifFormat.item({{}, "syntax", "found '}'", {{{}, "after {0}"}}});
    EXPECT_NE(item.find(R"("found '}}'")"), std::string::npos) << item;
    EXPECT_NE(item.find(R"("after {{0}}")"), std::string::npos) << item;
}

TEST(Report, Sarif) {
    EXPECT_EQ(
        print(OutputFormat::sarif, 1).out,
        R"({"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json","version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","results":[
{"level":"error","locations":[{"physicalLocation":{"artifactLocation":{"uri":"a%20%C3%A9.x"},"region":{"endColumn":6,"endLine":1,"startColumn":3,"startLine":1}}}],"message":{"text":"bad \"b\" �"},"relatedLocations":[{"id":0,"message":{"text":"see"},"physicalLocation":{"artifactLocation":{"uri":"a%20%C3%A9.x"},"region":{"endColumn":2,"endLine":1,"startColumn":1,"startLine":1}}}],"ruleId":"type"},
{"level":"warning","locations":[{"physicalLocation":{"artifactLocation":{"uri":"a%20%C3%A9.x"},"region":{"endColumn":2,"endLine":2,"startColumn":2,"startLine":2}}}],"message":{"text":"old"},"ruleId":"style"}
],"tool":{"driver":{"name":"x-check","rules":[{"fullDescription":{"text":"The program breaks the rule 'style' of its language."},"help":{"text":"The program breaks the rule 'style' of its language."},"id":"style","shortDescription":{"text":"The program breaks the rule 'style' of its language."}},{"fullDescription":{"text":"The program breaks a rule of the language."},"help":{"text":"The program breaks a rule of the language."},"id":"type","shortDescription":{"text":"The program breaks a rule of the language."}}],"version":")" +
            std::string(version()) +
            R"("}},"invocations":[{"executionSuccessful":false,"properties":{"omittedErrors":1},"toolExecutionNotifications":[{"level":"error","locations":[{"physicalLocation":{"artifactLocation":{"uri":"file:///gone"}}}],"message":{"text":"cannot read"}}]}]}]}
)");
}

} // namespace
} // namespace agrt
