#include <agrt/diagnostics/render.hpp>
#include <agrt/diagnostics/spelling.hpp>

#include <gtest/gtest.h>

namespace agrt {
namespace {

Location find(const Source& source, std::string_view part) {
    const auto begin = static_cast<std::uint32_t>(source.text().find(part));
    return {&source, {begin, begin + static_cast<std::uint32_t>(part.size())}};
}

/// What follows the heading.
std::string marked(const std::string& text, std::string_view part) {
    const Source source("f", text);
    const std::string rendered = render(Diagnostic{find(source, part), "type", "wrong"});
    return rendered.substr(rendered.find('\n') + 1);
}

std::string suggest(std::string_view misspelt, std::initializer_list<std::string_view> names) {
    Spelling spelling(misspelt);
    for (const std::string_view name : names) spelling.consider(name);
    return spelling.suggestion();
}

TEST(Render, SortsAndMarksAndAddsNotes) {
    const Source source("f", "var x;\nx = true;");
    EXPECT_EQ(render({{find(source, "true"), "type", "not a number", {{find(source, "x"), "declared here"}}},
                      {find(source, "var"), "style", "old form", {}, Severity::warning}}),
              "f:1:1: warning: old form [style]\n"
              "    var x;\n"
              "    ^~~\n"
              "f:2:5: error: not a number [type]\n"
              "    x = true;\n"
              "        ^~~~\n"
              "f:1:5: note: declared here\n");
}

TEST(Render, MarksTheRightColumns) {
    EXPECT_EQ(marked("\ta\tb", "b"), "        a   b\n            ^\n");
    EXPECT_EQ(marked("é 漢字 x", "x"), "    é 漢字 x\n           ^\n");
    EXPECT_EQ(marked("e\u0301 漢字", "漢字"), "    e\u0301 漢字\n      ^~~~\n");
    EXPECT_EQ(marked("a bc\nd", "bc\nd"), "    a bc\n      ^~\n");
    EXPECT_EQ(marked("", ""), "    \n    ^\n");
}

TEST(Render, KeepsControlCharactersFromTheTerminal) { EXPECT_EQ(marked("\033\xFF x", "x"), "    �� x\n       ^\n"); }

TEST(Render, ClipsALongLine) {
    EXPECT_EQ(marked(std::string(500, 'a') + "X" + std::string(500, 'b'), "X"),
              "    ..." + std::string(60, 'a') + "X" + std::string(99, 'b') + "...\n" + std::string(67, ' ') + "^\n");
}

TEST(Render, Colours) {
    const Source source("f", "x");
    EXPECT_EQ(
        render(Diagnostic{find(source, "x"), "type", "wrong"}, Colour::on),
        "\033[1mf:1:1:\033[0m \033[1;31merror:\033[0m \033[1mwrong\033[0m [type]\n    x\n    \033[1;32m^\033[0m\n");
}

TEST(Spelling, SuggestsTheClosestName) {
    EXPECT_EQ(suggest("lenght", {"width", "length", "lengths"}), "; did you mean 'length'?");
    EXPECT_EQ(suggest("e", {"f", "E"}), "; did you mean 'E'?");
    EXPECT_EQ(suggest("in", {"int"}), "; did you mean 'int'?");
    EXPECT_EQ(suggest("cat", {"hat", "bat", "mat"}), "; did you mean 'bat'?");
}

TEST(Spelling, SuggestsNothingFarOffOrVeryLong) {
    EXPECT_EQ(suggest("x", {"y", "x", ""}), "");
    EXPECT_EQ(suggest("total", {"count"}), "");
    EXPECT_NE(suggest(std::string(99, 'a'), {std::string(100, 'a')}), "");
    EXPECT_EQ(suggest(std::string(100, 'a'), {std::string(101, 'a')}), "");
}

} // namespace
} // namespace agrt
