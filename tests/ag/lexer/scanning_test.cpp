// Modes, layout and line markers, from the text of a spec. What they mean for a check is tested in tests/cases.

#include "ag/lexer/limits.hpp"
#include "ag/pipeline.hpp"
#include "tests/support/repeat.hpp"

#include <agrt/cli/json_report.hpp>
#include <agrt/diagnostics/render.hpp>
#include <agrt/lex/limits.hpp>
#include <agrt/lex/skipped_text.hpp>
#include <agrt/lex/token_window.hpp>
#include <agrt/recovery/layout_faults.hpp>
#include <gmock/gmock.h>

namespace ag::test {
namespace {

using support::repeat;
using ::testing::HasSubstr;

class Declared {
public:
    explicit Declared(const std::string& declarations)
        : analysis_(analyse({"t.ag", "language t; token id = /[a-z]+/; skip /\\s+/; P : id ; " + declarations}, {})),
          view_(analysis_.automaton) {}

    [[nodiscard]] const agrt::Lexicon& lexicon() const { return view_.lexicon(); }

    /// The first error, after the text that it marks.
    [[nodiscard]] std::string error() const {
        for (const agrt::Diagnostic& each : analysis_.diagnostics)
            if (each.severity == agrt::Severity::error)
                return "<" + std::string(each.where.text()) + "> " + each.message;
        return "";
    }

    /// The text of each token or, if it is empty, its name. After a limit, only the message.
    [[nodiscard]] std::string tokens(const std::string& text) const {
        if (!error().empty()) return error();
        const agrt::Source source("t", text);
        agrt::NameTable names;
        std::vector<agrt::Lexeme> tokens = agrt::scanAll(lexicon(), source.text(), names);
        agrt::Diagnostics faults;
        if (!agrt::takeFaults(tokens, source, faults)) return faults.back().message;
        std::string result;
        for (const agrt::Lexeme& token : std::span(tokens).first(tokens.size() - 1))
            result.append(token.span.size() != 0 ? source.text(token.span) : analysis_.spec.tokens[token.kind].name) +=
                ' ';
        for (const agrt::Diagnostic& fault : faults) result += agrt::describe(fault.where) + ' ' + fault.message;
        return result;
    }

private:
    Analysis analysis_;
    lexer::LexiconView view_;
};

const std::string offside = "layout NL IN OUT outside '(' ')' joining /\\\\\\n/; P |= id NL IN OUT;";

TEST(Layout, GivesLineEndsIndentsAndDedents) {
    const Declared spec(offside);
    const std::string expected = "a NL IN b ( c ) NL IN d NL OUT OUT e NL ";
    EXPECT_EQ(spec.tokens("a\n  b (\nc)\n\n    d\ne"), expected);
    EXPECT_EQ(spec.tokens("\xEF\xBB\xBF\r\na\r\n\tb (\r\nc)\r\n\t\td\r\n\fe\r\n"), expected);
    EXPECT_EQ(spec.tokens("a\r b \\\r(c)\r  \\\rd\r \f\\\r\re\r"), expected);
}

TEST(Layout, RefusesWhatDependsOnTheWidthOfATab) {
    const Declared spec(offside);
    EXPECT_EQ(spec.tokens("a\n\tb\n\t  c\n\td"), "a NL IN b NL IN c NL OUT d NL OUT ");
    EXPECT_EQ(spec.tokens("a\n        b\n\tc\n\td\n        e"),
              "a NL IN b NL c NL d NL e NL OUT t:3:2 this line mixes tabs and spaces so that its indentation depends "
              "on the width of a tab");
    EXPECT_THAT(spec.tokens("a\n    b\n\tc"), HasSubstr("t:3:2 this line mixes tabs"));
}

TEST(Layout, HoldsAcrossBlocksOfTheScanner) {
    EXPECT_EQ(Declared(offside).tokens(repeat("a\n b (\nc)\n  d\n", 3000)),
              repeat("a NL IN b ( c ) NL IN d NL OUT OUT ", 3000));
    EXPECT_EQ(Declared(offside).tokens(repeat("a\n b\n", 9000)), repeat("a NL IN b NL OUT ", 9000));
}

TEST(Limits, IndentLevels) {
    const auto stairs = [](std::size_t levels) {
        std::string text;
        for (std::size_t level = 0; level <= levels; ++level) text += std::string(level, ' ') + "a\n";
        return text;
    };
    const Declared spec(offside);
    constexpr std::size_t most = agrt::maxIndentLevels;
    EXPECT_EQ(spec.tokens(stairs(most) + "b"), "a NL " + repeat("IN a NL ", most) + repeat("OUT ", most) + "b NL ");
    EXPECT_EQ(spec.tokens(stairs(most + 1)), "this is indented by more than 1000 levels (maxIndentLevels)");
}

TEST(Limits, ModeDepth) {
    const Declared spec("mode main { '<' push inner; } mode inner { '<' push inner; '>' pop; }");
    constexpr std::size_t most = agrt::maxModeDepth;
    const std::string tooDeep = "this is nested more than 1000 deep (maxModeDepth)";
    EXPECT_EQ(spec.tokens(repeat("<", most) + repeat(">", most) + " ab"),
              repeat("< ", most) + repeat("> ", most) + "ab ");
    EXPECT_EQ(spec.tokens(repeat("<", most + 1)), tooDeep);
    EXPECT_EQ(Declared("region /<.*>/ push main;").tokens("a <b> c"), tooDeep);
}

TEST(Limits, SpecialChoices) {
    const auto errorWith = [](std::size_t count) {
        return Declared("skip /^#" + repeat("|^#", count - 1) + "/;").error();
    };
    EXPECT_EQ(errorWith(lexer::maxSpecialChoices - 1), "");
    EXPECT_THAT(errorWith(lexer::maxSpecialChoices), HasSubstr("60000 special matches or more (maxSpecialChoices)"));
}

TEST(Modes, APopTooManyChangesNothing) { EXPECT_EQ(Declared("mode main { '>' pop; }").tokens("> > ab"), "> > ab "); }

TEST(Scanning, MistakesInDeclarations) {
    const std::pair<std::string, std::string> cases[] = {
        {"mode string { '\"' push strnig; }", "<strnig> unknown mode 'strnig'; did you mean 'string'?"},
        {"mode a extends b { } mode b extends a { }", "<a> the mode 'b' extends itself"},
        {"mode a { '}' pop; '}'; }", "<'}'> this mode already lists this token"},
        {"layout A B;", "<B> a layout names the end of a line, or that, an indent and a dedent"},
        {"layout A; layout B;", "<B> the spec already has a layout"},
        {"layout A outside '(' ')' '[';",
         "<outside> 'outside' takes pairs of an opener and a closer, and no token twice"},
        {"layout A after A;", "<A> 'A' has no pattern of its own, so it cannot stand here"},
        {"soft 'a' as name;", "<name> unknown token 'name'"},
        {"soft id as id;", "<id> a token can stand for only one other, which stands for none"},
        {"token t = id except 'a';", "<'a'> no 'soft' declaration lets this stand for 'id'"},
        {"fn f(n: Node): Bool = marked(n, \"flag\");", "<\"flag\"> no skip has a group (?<flag>...)"},
        {"split '>';", "<'>'> only a literal of two or more ASCII signs can be split"},
        {"token t = /1/ named title(text);", "<title> a name can only be put in 'lower' or 'upper' case"},
        {"token t = /(?<a>1)/ named b;", "<b> the pattern has no group (?<b>...)"},
        {"skip '@' balanced '|' '|';", "<'|'> the closer must differ from the opener"},
        {"token t = /^[a-z]/;",
         "<^[a-z]> the token 't' can never win, because all that it matches goes to something else"},
    };
    for (const auto& [declarations, error] : cases) EXPECT_EQ(Declared(declarations).error(), error);
}

const std::string markers = R"ag(
    skip /^# (?<line>\d+)( "(?<file>([^"\\\n]|\\.)*)")?( [12])?(?<system> 3)?.*/;
    skip /\/\/\/ ?(?<doc>.*)/;
    skip /\/\/.*/;
    skip 'at' balanced '(' ')';)ag";

agrt::Diagnostic errorAt(const agrt::Source& source, std::string_view word) {
    const auto begin = static_cast<std::uint32_t>(source.text().find(word));
    return {{&source, {begin, static_cast<std::uint32_t>(begin + word.size())}}, "type", "wrong"};
}

TEST(LineMarkers, GiveTheFileAndLineOfADiagnostic) {
    agrt::Source source("t.i", "one\n# 40 \"a.h\" 1\n\n two\n# 7\nthree at(\n# 0 \"c:\\\\\\\"\\303\\251\"\n) four\n"
                               "# 99999999999 \"x\"\nfive");
    const Declared declared(markers);
    agrt::readLineMarkers(declared.lexicon(), source);
    const auto place = [&](std::string_view word) { return agrt::describe(errorAt(source, word).where); };
    EXPECT_EQ(place("one"), "t.i:1:1");
    EXPECT_EQ(agrt::render(errorAt(source, "two")), "a.h:41:2: error: wrong [type]\n     two\n     ^~~\n");
    EXPECT_EQ(place("three"), "a.h:7:1");
    EXPECT_EQ(place("four"), "c:\\\"é:0:3");
    EXPECT_EQ(place("five"), "c:\\\"é:2:1");

    const std::string json = agrt::plainJsonFormat.item(errorAt(source, "two"));
    EXPECT_THAT(json,
                AllOf(HasSubstr(R"("file":"a.h")"), HasSubstr(R"("startLine":41)"), HasSubstr(R"("endLine":41)")));
    EXPECT_THAT(agrt::plainJsonFormat.item(errorAt(source, "two\n# 7\nthree")), HasSubstr(R"("endLine":41)"));
    EXPECT_THAT(agrt::sarifFormat.item(errorAt(source, "two")),
                AllOf(HasSubstr(R"("uri":"a.h")"), HasSubstr(R"("startLine":41)")));
    EXPECT_THAT(agrt::sarifFormat.item(errorAt(source, "four")), HasSubstr(R"("startLine":1)"));
}

TEST(SkippedText, FindsCommentsAndFlagsInAnyOrder) {
    const Declared spec(markers);
    const std::string text =
        "/// A\n// no\n///B\none two\n# 1 \"a.h\" 1 3 4\n" + repeat("x ", 9000) + "/// C\nthree\n# 3 \"b\" 2\nfour";
    agrt::SkippedText skipped(spec.lexicon(), text);
    const auto at = [&](std::string_view word) { return static_cast<std::uint32_t>(text.find(word)); };
    EXPECT_EQ(skipped.before(at("two"), "doc"), std::nullopt);
    EXPECT_EQ(skipped.before(at("three"), "doc"), "C");
    EXPECT_EQ(skipped.before(at("one"), "doc"), "A\nB");
    EXPECT_FALSE(skipped.isMarked(at("two"), "system"));
    EXPECT_TRUE(skipped.isMarked(at("three"), "system"));
    EXPECT_FALSE(skipped.isMarked(at("four"), "system"));
}

} // namespace
} // namespace ag::test
