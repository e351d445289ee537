#include <agrt/lex/token_window.hpp>

#include <gtest/gtest.h>

#include <array>

namespace agrt {
namespace {

// Each byte is a name.
constexpr std::array<std::uint8_t, 256> oneClass{};
constexpr LexState transitions[] = {0, 0};
constexpr Match matches[] = {{firstSpecToken, Match::token, true}, {}};
constexpr Lexicon lexicon{oneClass, transitions, matches, 0, 0};

constexpr TokenIndex many = 200'001;
constexpr std::size_t few = 20'000;

class TokenWindowTest : public testing::Test {
protected:
    void expectHeld(TokenIndex first, TokenIndex last) const {
        for (TokenIndex i = first; i <= last; ++i) ASSERT_EQ(window.lexeme(i).span, (Span{i, i + 1}));
    }

    std::string text = std::string(many, 'x');
    NameTable names;
    TokenWindow window{lexicon, text, names};
};

TEST_F(TokenWindowTest, HoldsThePreviousTokenAndFewOthers) {
    for (TokenIndex i = 1; i < many; ++i) {
        window.reach(i);
        expectHeld(i - 1, i);
        ASSERT_LT(window.held(), few);
    }
    EXPECT_EQ(names.text(window.lexeme(many - 1).name), "x");
}

TEST_F(TokenWindowTest, KeepsEverythingInPlaceFromTheTokenBeforeTheFirstPin) {
    window.reach(50'000);
    window.pin(50'000);
    const Lexeme* const pinned = window.pointerTo(50'000);
    window.reach(70'000);
    window.pin(70'000);
    window.pin(60'000);
    window.reach(100'000);
    window.unpin();
    window.unpin();
    window.reach(150'000);
    expectHeld(49'999, 150'000);
    EXPECT_EQ(window.pointerTo(50'000), pinned);
    window.unpin();
    window.reach(many - 1);
    EXPECT_LT(window.held(), few);
}

TEST_F(TokenWindowTest, HoldsFewTokensEvenIfItScansOnlyWhilePinned) {
    for (TokenIndex i = 1; i + 10 < many; i += 10) {
        window.pin(i);
        window.reach(i + 10);
        expectHeld(i - 1, i + 10);
        window.unpin();
        ASSERT_LT(window.held(), few);
    }
}

TEST_F(TokenWindowTest, TheHorizonReadsAsTheEnd) {
    for (const Lexeme* token = window.pointerTo(0); token->kind != endOfFile; token = window.after(token))
        ASSERT_EQ(window.horizon()->kind, endOfFile);
}

TEST_F(TokenWindowTest, ReadsAsTheEndPastTheEnd) {
    for (const TokenIndex i : {many, many + 1, many + 1000}) {
        window.reach(i);
        EXPECT_EQ(window.lexeme(i).kind, endOfFile);
        EXPECT_EQ(window.lexeme(i).span.begin, many);
        EXPECT_EQ(window.lexeme(i).span.end, many);
    }
}

TEST(TokenWindow, ServesFixedTokens) {
    const Lexeme tokens[] = {{{3, 5}, 7, 9}, {{8, 8}}};
    TokenWindow window(tokens);
    window.reach(20);
    EXPECT_EQ(window.lexeme(0).kind, 9);
    EXPECT_EQ(window.lexeme(0).name, 7U);
    EXPECT_EQ(window.lexeme(0).span.end, 5U);
    EXPECT_EQ(window.lexeme(20).kind, endOfFile);
    EXPECT_EQ(window.lexeme(20).span.begin, 8U);
}

TEST(ScanAll, GivesOneEndOfFileForNoText) {
    NameTable names;
    const std::vector<Lexeme> tokens = scanAll(lexicon, {}, names);
    ASSERT_EQ(tokens.size(), 1U);
    EXPECT_EQ(tokens[0].kind, endOfFile);
}

} // namespace
} // namespace agrt
