#include "blocks.hpp"
#include "tests/support/repeat.hpp"

#include <agrt/api/check.hpp>
#include <agrt/recovery/recover.hpp>
#include <fmt/format.h>
#include <gtest/gtest.h>

namespace agrt {
namespace {

std::string line(Location where, const std::string& message) {
    const LineColumn place = where.source->position(where.span.begin);
    return fmt::format("{}:{} {}\n", place.line, place.column, message);
}

std::string errors(const std::string& program) {
    const Result result = check(blocks_checker::language(), {"test", program});
    std::string text;
    for (const Diagnostic& diagnostic : result.diagnostics()) {
        text += line(diagnostic.where, diagnostic.message);
        for (const Note& note : diagnostic.notes) text += "  " + line(note.where, note.message);
    }
    return text;
}

TEST(SyntaxErrors, SayWhatWasFoundAndExpected) {
    const std::pair<const char*, const char*> cases[] = {
        {"proc p { var a = ; }", "1:18 expected an expression, found ';'\n"},
        {"proc p { var a = 1 var b = 2; }", "1:20 expected ';', '-', '<', '+', '*' or '/', found 'var'\n"},
        {"proc p { var = 1; }", "1:14 expected a name, found '='\n"},
        {"proc p { 1 }", "1:10 expected a statement or '}', found '1'\n"},
        {"proc p { } }", "1:12 expected 'proc' or the end of the file, found '}'\n"},
        {"proc p { print(1, 2, 3 4); }", "1:24 expected ',', ')' or one of 5 other tokens, found '4'\n"},
        {"proc p { print(1 < 2 < 3); }", "1:22 '<' cannot be chained with the operator before it\n"},
        {"proc p { print(1 @ 2); }", "1:18 '@' is not a token of this language\n"},
        {"proc p {\nprint(\"a);\nprint(1); }", "2:7 '\"a);' is not a token of this language\n"},
        {"proc p { (* }", "1:10 this comment is never closed\n"},
    };
    for (const auto& [program, expected] : cases) EXPECT_EQ(errors(program), expected) << program;
}

TEST(SyntaxErrors, NameOnlyWhatCanStandThere) {
    EXPECT_EQ(errors("proc p { pick { at ; } }"), "1:20 expected an integer, found ';'\n");
    EXPECT_EQ(errors("proc p { pick { from ; } }"), "1:22 expected a range, found ';'\n");
}

TEST(SyntaxErrors, CountWhatTheyLeaveOut) {
    EXPECT_EQ(errors("proc p { pick { A 1 } }"), "1:19 expected '}' or one of 8 other tokens, found '1'\n");
}

TEST(Recovery, GivesAnErrorEvenIfItFindsNothingWrong) {
    const Language& language = blocks_checker::language();
    const Source source("test", "proc p { }");
    const auto check = language.makeCheck({language, 1U << 16U, 1U << 24U});
    check->source = &source;
    const Recovery recovery = recover(*check, 0, scanAll(*language.lexicon, source.text(), check->texts));
    ASSERT_EQ(recovery.errors.size(), 1);
    EXPECT_EQ(recovery.errors.front().severity, Severity::error);
    EXPECT_TRUE(recovery.tokens.empty());
}

TEST(SyntaxErrors, PointBackToAnUnclosedBracket) {
    EXPECT_EQ(errors("proc p { var a = (1 + (2); }"),
              "1:26 expected ')', '-', '<', '+', '*' or '/', found ';'\n  1:18 this '(' is not closed\n");
    EXPECT_EQ(errors("proc p { while 1 { print(1"),
              "1:27 expected ')' or one of 6 other tokens, found the end of the file\n  1:25 this '(' is not closed\n");
}

TEST(Recovery, ClosesABlockWhereItsIndentationEnds) {
    EXPECT_EQ(errors("proc p {\n"
                     "  var a = 1;\n"
                     "  while a {\n"
                     "    var a = \"inner\";\n"
                     "  print(1 + a);\n"
                     "  print(2);\n"
                     "}\n"
                     "proc q { }"),
              "8:1 expected a statement or '}', found 'proc'\n  3:11 this '{' is not closed\n");
}

TEST(Recovery, OpensABlockWhereItsIndentationStarts) {
    EXPECT_EQ(errors("proc p {\n"
                     "  while 1 {\n"
                     "    var a = 1;\n"
                     "    when a do\n"
                     "      print(1);\n"
                     "    }\n"
                     "    print(a);\n"
                     "  }\n"
                     "}"),
              "9:1 expected 'proc' or the end of the file, found '}'\n  6:5 this '}' was not opened\n");
}

TEST(Recovery, ReportsLaterErrorsOfEveryKind) {
    EXPECT_EQ(errors("proc p {\n"
                     "  var a = 1\n"
                     "  print(a + \"b\");\n"
                     "  ) ) * , while\n"
                     "  var c = 2;\n"
                     "  print(c, d);\n"
                     "}"),
              "3:3 expected ';', '-', '<', '+', '*' or '/', found 'print'\n"
              "3:13 not an int\n"
              "4:3 expected a statement or '}', found ')'\n"
              "6:12 unknown name 'd'\n");
}

TEST(Recovery, InventsNoErrorsForALostNameOrValue) {
    EXPECT_EQ(errors("proc p {\nvar = 1;\nprint(a);\nprint(a, b);\n}"),
              "2:5 expected a name, found '='\n4:10 unknown name 'b'\n");
    EXPECT_EQ(errors("proc p {\nprint(\"\", \"\"); var s = \"\"; var t = \"\";\nvar a = ;\nprint(1 + a);\n}"),
              "3:9 expected an expression, found ';'\n");
}

TEST(Recovery, FindsErrorsFarApart) {
    const std::string filler = support::repeat("proc p { while 1 { print(1 + 2, 3); } }\n", 500);
    EXPECT_EQ(errors(filler + "proc { }\n" + filler + "proc q { print(); }\n" + filler),
              "501:6 expected a name, found '{'\n1002:16 expected an expression, found ')'\n");
}

TEST(Recovery, StopsAtItsLimit) {
    const auto lastOf = [](int count) {
        const Result result =
            check(blocks_checker::language(), {"test", support::repeat("proc { print(1); }\n", count)});
        EXPECT_EQ(result.diagnostics().size(), count);
        return result.diagnostics().back().message;
    };
    EXPECT_EQ(lastOf(maxSyntaxErrors), "expected a name, found '{'");
    EXPECT_EQ(lastOf(maxSyntaxErrors + 1), "stopped at the limit of 100 syntax errors");
}

} // namespace
} // namespace agrt
