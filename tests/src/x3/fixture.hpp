#pragma once

#include <agrt/generated.hpp>

#include "tests/support/bare_check.hpp"

#include <gtest/gtest.h>

namespace agrt {

/// Each character of a test's text is one token.
inline constexpr std::string_view alphabet = "$?abc,+*<";
constexpr TokenKind kindOf(char character) { return static_cast<TokenKind>(alphabet.find(character)); }

template <char... Characters>
inline constexpr auto t = token<kindOf(Characters)...>;

/// The verdicts of a decision that takes branch n for the nth of the characters.
constexpr auto verdictsFor(std::string_view characters, unsigned otherwise) {
    std::array<std::uint16_t, alphabet.size()> verdicts{};
    verdicts.fill(otherwise);
    for (std::size_t branch = 0; branch < characters.size(); ++branch) verdicts[kindOf(characters[branch])] = branch;
    return verdicts;
}

constexpr Decision byOneToken(std::span<const std::uint16_t> verdicts) {
    return {verdicts, alphabet.size(), true, std::ranges::count(verdicts, Decision::fail) != 0, {"", kindOf('a')}};
}

struct TestChecker : support::BareCheck {
    /// '<' does not chain, '+' binds tighter and '*' tightest, both to the left.
    static constexpr Precedence precedences[]{unranked, unranked,     unranked,     unranked,     unranked,
                                              unranked, {2, 2, true}, {3, 3, true}, {1, 1, false}};
    std::string log;
};

struct TestFrame {
    NodeRef self;
    TokenWords kept;
};

/// An action that writes a character to the log.
template <char Character>
inline constexpr auto logs = act<[](TestChecker& c, auto&) { c.log += Character; }>;

/// A parser with the frame that actions need.
constexpr auto framed(const auto& parser) { return frame<TestFrame>(parser); }

class X3 : public testing::Test {
protected:
    /// The log, and then "|N" if the parser stops before token N, or "!N" if it fails there.
    template <class Parser>
    std::string parse(const Parser& parser, std::string_view text) {
        std::vector<Lexeme> tokens;
        for (const char character : std::string(text) + '$') {
            const auto at = static_cast<std::uint32_t>(tokens.size());
            tokens.push_back({{at, at + 1}, 100U + kindOf(character), kindOf(character)});
        }
        static const Parser* current = nullptr;
        current = &parser;
        static constexpr auto start = [](Situation& situation, const Lexeme* next, NodeRef node, const Routine&) {
            auto& checker = static_cast<TestChecker&>(situation);
            TokenIterator first{next};
            const bool matched = current->parse(first, noEnd, Context<TestChecker>(checker), node, x3::unused);
            checker.log += matched ? '|' + std::to_string(checker.input.tokens.indexOf(first.token))
                                   : '!' + std::to_string(checker.input.failure.at);
            return matched ? first.token : nullptr;
        };
        const std::array routines{Routine{+start, 99, 2, false, false, false}};
        c.input.routines = routines;
        c.log.clear();
        c.input.parseAll(0, TokenWindow(tokens), !skims);
        return c.log;
    }

    TestChecker c;
    bool skims = false;
};

} // namespace agrt
