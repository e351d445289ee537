#include "ag/emit/code.hpp"
#include "ag/emit/tables.hpp"

#include <agrt/values/language.hpp>

#include <gtest/gtest.h>

namespace {

TEST(Emit, AStringStaysAString) {
    EXPECT_EQ(ag::emit::stringLiteral("say \"a\\b\"\n?\?/ \xc3\xa9"
                                      "1"),
              R"("say \"a\\b\"\012?\?/ \303\2511")");
}

TEST(Emit, ACommentCannotSwallowTheNextLine) {
    ag::emit::Code code;
    code.comment("ends in \\  \nand\ta\rreturn");
    EXPECT_EQ(code.text(), "// ends in \\ .\n// and a.return\n");
}

TEST(Emit, NamesAreNeitherKeywordsNorMacrosNorRepeated) {
    ag::emit::Namer namer;
    EXPECT_EQ(namer.plain("class"), "class_");
    EXPECT_EQ(namer.plain("__class"), "class_2_");
    EXPECT_EQ(namer.plain("class_2"), "class_2_2_");
    EXPECT_EQ(namer.plain("BOOST_SPIRIT_DEFINE"), "vBOOST_SPIRIT_DEFINE_");
    EXPECT_EQ(namer.prefixed("tok_", "<="), "tok_less_equal");
}

TEST(Emit, ATableIsPrintedAfterWhatItPointsToAndOnlyOnce) {
    const std::array<agrt::FieldInfo, 2> parts{{{"a\"", &agrt::typeSort}, {"b", &agrt::typeSort, true}}};
    ag::emit::Code code;
    ag::emit::TablePrinter tables(code);
    EXPECT_EQ(tables.print(agrt::TypeInfo{"pair", false, parts}), R"({"pair", false, table_FieldInfo})");
    EXPECT_EQ(code.text(),
              R"(constexpr SortInfo a_SortInfo{SortInfo::Kind::type, nullptr, {}, {}};
constexpr FieldInfo table_FieldInfo[]{{"a\"", &a_SortInfo, false, false}, {"b", &a_SortInfo, true, false}};
)");
}

} // namespace
