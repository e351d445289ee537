#include "ag/lexer/limits.hpp"
#include "tests/ag/lexer/tiny_lexer.hpp"
#include "tests/support/repeat.hpp"

#include <gtest/gtest.h>

namespace ag::test {
namespace {

using support::repeat;

const std::string blanks = "skip=/\\s+/";

std::string errorsIn(const std::string& pattern) { return TinyLexer({"t=/" + pattern + "/"}).errors(); }

TEST(Pattern, MatchesWhatItShouldAndNothingElse) {
    struct Case {
        std::string pattern;
        std::vector<std::string> matched, refused;
    };
    const Case cases[] = {
        {"ab|c(d|)", {"ab", "c", "cd"}, {"a", "abd"}},
        {"<.*?>[a-z]*", {"<>", "<\n>ab"}, {"<>>", "<a>b>"}},
        {"(a*?;)+", {";", "aa;;a;"}, {"a;a"}},
        {"x[^\\n]+?\\d+", {"x11", "xab123"}, {"xa1b2", "x\n1"}},
        {"a?b*c+", {"c", "abbcc"}, {"aac", "ab"}},
        {"(?:ab){2}", {"abab"}, {"ab", "ababab"}},
        {"a{2,}b{0,2}c{0}", {"aa", "aaaabb"}, {"a", "aabbb", "aac"}},
        {"[-a-c\\]x-]", {"-", "b", "]", "x"}, {"d", "\\"}},
        {"[a^$.*(]]}", {"^]}", ".]}"}, {"b]}"}},
        {"\\d\\w\\s", {"0_\v", "9Z "}, {"a_ ", "0é "}},
        {"\\D\\W\\S", {"aé\xff"}, {"0--", "-a-", "-- "}},
        {"[^\\W\\d]", {"a", "_"}, {"1", "é", "\xff"}},
        {R"(\n\r\t\f\v\a\e[\b]\x41\u{20ac}\/\\\ )", {"\n\r\t\f\v\a\x1b\bA€/\\ "}, {}},
        {"\\0", {std::string(1, '\0')}, {"0"}},
        {"é+[α-ω😀]", {"ééβ", "é😀"}, {"é\xa9β", "éΩ"}},
        {"\\p{Lu}\\p{L}\\P{N}", {"Ж字-", "A𝐚\xff"}, {"жa-", "A1-", "Aa٣"}},
        {"'.'", {"'a'", "'é'", "'😀'", "'\xe9'", "'\x80'", "'\xe2\x82'", "'\xc0\x80'"}, {"'\n'", "'ab'"}},
        {"..", {"éé", "\xe9\xe9"}, {"é", "€"}},
        {"[^é]+", {"aè€", "\xff\xc3", "\xed\xa0\x80", "\xf7\xbf\xbf\xbf"}, {"é", "aé"}},
        {"[a\\x80-\\xff]+", {"aé\xff"}, {"b"}},
        {"[^\\x80-\\xff]", {"\n"}, {"\xff", "é"}},
    };
    for (const Case& test : cases) {
        const TinyLexer lexer({"t=/" + test.pattern + "/"});
        for (const std::string& text : test.matched) EXPECT_EQ(lexer.tokens(text), "t(" + text + ")") << test.pattern;
        for (const std::string& text : test.refused) EXPECT_NE(lexer.tokens(text), "t(" + text + ")") << test.pattern;
    }
}

TEST(Pattern, MistakesAreMarkedInside) {
    const std::pair<std::string, std::string> cases[] = {
        {"a(b", "<(> this '(' is never closed"},
        {"a)", "<)> this ')' closes no group; write \\) to match it"},
        {"a[b-", "<[> this '[' is never closed"},
        {"a[]]", "<[]> this class is empty; write \\] for a bracket"},
        {"a[^\\s\\S]", "<[^\\s\\S]> this class excludes every character"},
        {"[^\\x00-\\xff]", "<[^\\x00-\\xff]> this class excludes every character"},
        {"[az-a]", "<z-a> the range 'z-a' runs backwards"},
        {"[\\w-.]", "<\\w-.> the range '\\w-.' needs one character at each end; write \\- for a hyphen"},
        {"[[:alpha:]]", "<[:> POSIX classes are not supported; write the ranges, or \\[ for a bracket"},
        {"[\\x80-€]", "<[\\x80-€]> a class cannot hold both raw bytes (\\x80 to \\xff) and characters beyond ASCII"},
        {"a|*", "<*> '*' has nothing to repeat; write \\* to match it"},
        {"a.*+b", "<*+> a repetition needs parentheses to be repeated again"},
        {"a(.*?)b", "<.*?> a lazy repetition needs something to end it, in the same group"},
        {"a{2,x}", "<{2,> a count is {n}, {n,} or {n,m}; write \\{ to match a brace"},
        {"a{3,2}", "<{3,2}> the count '{3,2}' runs backwards"},
        {"a$b", "<$> a look-ahead or '$' must end the pattern, or one of its outermost alternatives"},
        {"(a(?!b))", "<(?!> a look-ahead or '$' must end the pattern, or one of its outermost alternatives"},
        {"a^", "<^> an anchor must start the pattern, or one of its outermost alternatives"},
        {"a(?=b*)", "<(?=b*)> a look-ahead must have a greatest length; write a count such as {0,80} for * or +"},
        {"(a)|b.*?\\1", "<\\1> this alternative has no group 1 before here"},
        {"(a)\\1", "<\\1> a group can be repeated only in a closer: after .*? and with plain text around it, as in "
                   "\\[(=*)\\[.*?\\]\\1\\]"},
        {"a(?<=b)", "<(?<> patterns have no look-behind or flags"},
        {"a\\b", "<\\b> unknown escape '\\b'"},
        {"a\\é", "<\\é> unknown escape '\\é'"},
        {"a\\", "<\\> the pattern ends in the middle of an escape"},
        {"\\x4g", "<\\x4> '\\x' needs two hexadecimal digits, as in \\x1b"},
        {"\\u00e9", "<\\u> '\\u' needs one to six hexadecimal digits in braces, as in \\u{e9}"},
        {"\\u{d800}", "<\\u{d800}> '\\u{d800}' is not a Unicode character"},
        {"\\pL", "<\\p> '\\p' needs a Unicode category in braces, as in \\p{L}"},
        {"\\p{Greek}", "<\\p{Greek}> 'Greek' is not a Unicode general category, such as L, Lu or Nd"},
        {"a\xff", "<\xff> this byte is not UTF-8; write it as \\xHH"},
    };
    for (const auto& [pattern, error] : cases) EXPECT_EQ(errorsIn(pattern), error + " [pattern]");
}

TEST(Lexer, ReportsEveryRuleThatCanMatchNothing) {
    EXPECT_EQ(TinyLexer({"num=/\\d*/", "skip=/ |/"}).errors(),
              "<\\d*> the token 'num' can match nothing, but a match needs at least one character [empty-token]\n"
              "< |> the skip pattern can match nothing, but a match needs at least one character [empty-token]");
}

TEST(Lexer, ReportsWhatCanNeverWin) {
    EXPECT_EQ(TinyLexer({"id=/\\w+/", "num=/\\d+/", "0"}).errors(),
              "<\\d+> the token 'num' can never win, because all that it matches goes to something else "
              "[hidden-token]\n"
              "<0> the literal '0' comes first at equal length\n"
              "<\\w+> the token 'id' comes first at equal length");
    EXPECT_EQ(TinyLexer({"{", "nested={,}"}).errors(),
              "<{> the literal '{' can never win, because all that it matches goes to something else [hidden-token]\n"
              "<nested={,}> the comment opener '{' comes first at equal length");
}

TEST(Lexer, AllowsASkipThatAnotherSkipCovers) {
    EXPECT_EQ(TinyLexer({blanks, "skip=/ /", "nested={,}", "nested={,}", "a"}).tokens("a {} a"), "a a");
}

TEST(Limits, GroupDepth) {
    const auto nested = [](int depth) { return repeat("(", depth) + "a" + repeat(")+", depth); };
    EXPECT_EQ(errorsIn(nested(lexer::maxPatternDepth)), "");
    EXPECT_EQ(errorsIn(nested(lexer::maxPatternDepth + 1)),
              "<(> groups nest more than 100 deep (maxPatternDepth) [limit]");
}

TEST(Limits, RepeatCount) {
    EXPECT_EQ(errorsIn("a{1000}"), "");
    EXPECT_EQ(errorsIn("a{1001}"), "<1001> a count can be at most 1000 (maxRepeatCount) [limit]");
    EXPECT_EQ(errorsIn("a{1,99999999999}"), "<99999999999> a count can be at most 1000 (maxRepeatCount) [limit]");
}

TEST(Limits, PatternNodes) {
    EXPECT_EQ(errorsIn("((){1000}){198}a"), "");
    EXPECT_EQ(errorsIn("((){1000}){200}a"),
              "<((){1000}){200}a> the token 't' takes the patterns past 200000 parts once "
              "its repetitions are written out (maxPatternNodes) [limit]");
    EXPECT_EQ(errorsIn(repeat("a", lexer::maxPatternNodes + 1)),
              "<a> this pattern has more than 200000 parts (maxPatternNodes) [limit]");
}

TEST(Limits, StatesAreBlamedOnThePatternThatNeedsThem) {
    EXPECT_EQ(errorsIn("(a{1000}){19}"), "");
    EXPECT_EQ(TinyLexer({"t=/[ab]*a[ab]{20}/", "id=/\\w+/", "if"}).errors(),
              "<[ab]*a[ab]{20}> the token 't' makes the lexer need more than 20000 states (maxLexerStates) [limit]");
}

TEST(Limits, Steps) {
    EXPECT_EQ(errorsIn("x(a?){300}"), "");
    const std::string costly = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ|x((\\w?){1000}){5}";
    EXPECT_EQ(errorsIn(costly),
              "<" + costly +
                  "> the token 't' makes the lexer need more than 20000000 steps to build (maxLexerSteps) [limit]");
}

TEST(Lexer, PrefersLongerThenLiteralThenEarlier) {
    const TinyLexer lexer({"hex=/[a-f]+/", "skip=/zz/", "id=/[a-z]+/", "add", "<", "<=", blanks});
    EXPECT_EQ(lexer.tokens("add adds ad zz z <=<"), "add id(adds) hex(ad) id(z) <= <");
}

TEST(Lexer, BacksUpToTheLastMatch) {
    EXPECT_EQ(TinyLexer({"int=/\\d+/", "real=/\\d+\\.\\d+/", ".."}).tokens("1..2.5"), "int(1) .. real(2.5)");
}

TEST(Lexer, InvalidTextIsAWholeCharacterOrAFailedToken) {
    const TinyLexer lexer({"id=/[a-zé]+/", "string=/\"[^\"\\n]*\"/", blanks});
    EXPECT_EQ(lexer.tokens("a$€è\xff\x80"), "id(a) invalid($) invalid(€) invalid(è) invalid(\xff) invalid(\x80)");
    EXPECT_EQ(lexer.tokens("\"one\ntwo \"three"), "invalid(\"one) id(two) invalid(\"three)");
}

TEST(Lexer, NestsComments) {
    const TinyLexer lexer({"id=/[a-z]+/", "(", "*", "nested=(*,*)", blanks});
    EXPECT_EQ(lexer.tokens("a (* b (*) c **) d *) ( * e"), "id(a) ( * id(e)");
    EXPECT_EQ(lexer.tokens(repeat("(* ", 50) + repeat("*) ", 50) + "a"), "id(a)");
    EXPECT_EQ(lexer.tokens("a (* b (* c *) d"), "id(a) invalid((*)");
}

// Were each opener to search to the end, these would take hours.
TEST(Lexer, StaysLinearWhenEveryTokenBacksUp) {
    constexpr std::size_t count = 100'000;
    for (const std::string body : {"([^*]|\\*+[^*\\/])*\\*+\\/", "[^!]*!"}) {
        const TinyLexer lexer({"/", "*", "skip=/\\/\\*" + body + "/", blanks});
        agrt::NameTable names;
        EXPECT_EQ(lexer.scan(repeat("/* ", count), names).size(), 2 * count + 1);
    }
}

TEST(Lexer, IsMinimal) {
    const TinyLexer plain({"t=/[ab]+/"});
    const TinyLexer roundabout({"t=/(a|b)(a*b*)*|abba/"});
    EXPECT_EQ(roundabout.automaton.transitions, plain.automaton.transitions);
    EXPECT_EQ(roundabout.automaton.byteClasses, plain.automaton.byteClasses);
}

} // namespace
} // namespace ag::test
