#include <agrt/lex/name_table.hpp>

#include <gtest/gtest.h>

namespace agrt {
namespace {

TEST(NameTable, NumbersTextsFromOneInOrder) {
    NameTable names;
    EXPECT_EQ(names.size(), 1U);
    EXPECT_EQ(names.text(0), "");
    EXPECT_EQ(names.intern("b"), 1U);
    EXPECT_EQ(names.intern(""), 2U);
    EXPECT_EQ(names.intern(std::string_view("b\0", 2)), 3U);
    EXPECT_EQ(names.intern("b"), 1U);
    EXPECT_EQ(names.intern(""), 2U);
    EXPECT_EQ(names.size(), 4U);
}

TEST(NameTable, KeepsIdsAndTextsAsItGrows) {
    const auto nameFor = [](NameId id) { return std::string(id % 1000 == 0 ? id : id % 70, 'x') + std::to_string(id); };
    NameTable names;
    const std::string_view first = names.text(names.intern(nameFor(1)));
    for (int pass = 0; pass < 2; ++pass) {
        for (NameId id = 1; id < 20'000; ++id) {
            ASSERT_EQ(names.intern(nameFor(id)), id);
            ASSERT_EQ(names.text(id), nameFor(id));
        }
    }
    EXPECT_EQ(first, "x1");
}

TEST(NameTable, GivesATokenTheIdOfItsText) {
    NameTable names;
    const NameId one = names.intern("one");
    const std::string source = "two one" + std::string(100, ' ') + "two";
    Lexeme tokens[] = {{{0, 3}}, {{4, 7}}, {{107, 110}}};
    Lexeme* const all[] = {&tokens[0], &tokens[1], &tokens[2]};
    names.internAll(source, all);
    EXPECT_EQ(names.text(tokens[0].name), "two");
    EXPECT_EQ(tokens[1].name, one);
    EXPECT_EQ(tokens[2].name, tokens[0].name);
}

TEST(NameTable, KeepsIdsWhenMoreNamesAreInUseThanAreRecent) {
    std::string source;
    std::vector<Lexeme> tokens(4000);
    std::vector<Lexeme*> all;
    for (Lexeme& token : tokens) {
        token.span.begin = source.size();
        source += "name" + std::to_string(all.size());
        token.span.end = source.size();
        all.push_back(&token);
    }
    NameTable names;
    for (int pass = 0; pass < 10; ++pass) {
        names.internAll(source, all);
        ASSERT_EQ(names.size(), tokens.size() + 1);
        for (const Lexeme& token : tokens)
            ASSERT_EQ(names.text(token.name), source.substr(token.span.begin, token.span.size()));
    }
}

TEST(NameTable, TellsApartTokensThatDifferInOneByteOrInLength) {
    std::vector<std::string> texts;
    for (std::size_t size = 1; size <= 40; ++size) {
        texts.emplace_back(size, '\0');
        for (std::size_t i = 0; i < size; ++i) texts.push_back(std::string(size, '\0').replace(i, 1, "x"));
    }
    NameTable names;
    for (int pass = 0; pass < 2; ++pass) {
        for (NameId id = 1; id <= texts.size(); ++id) {
            const std::string& text = texts[id - 1];
            Lexeme token{{0, static_cast<std::uint32_t>(text.size())}};
            for (const char following : {' ', '\0'}) {
                names.internAll(text + std::string(100, following), std::array{&token});
                ASSERT_EQ(token.name, id);
            }
        }
    }
}

} // namespace
} // namespace agrt
