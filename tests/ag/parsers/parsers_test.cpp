// Holds generated parsers against a general one. The grammars are such that greed and precedence lose no sentence.

#include "ag/parse/parse.hpp"
#include "ag/resolve/resolve.hpp"
#include "tests/ag/parsers/general_parser.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/repeat.hpp"

#include "brackets.hpp"
#include "casts.hpp"
#include "empties.hpp"
#include "foresight.hpp"
#include "lambdas.hpp"
#include "subscripts.hpp"

#include <agrt/api/check.hpp>
#include <agrt/values/token.hpp>
#include <gtest/gtest.h>

namespace ag {
namespace {

constexpr int sentenceCount = 100;

class GeneratedParser : public ::testing::TestWithParam<const agrt::Language*> {
protected:
    static Spec load(const agrt::Source& source) {
        agrt::Diagnostics diagnostics;
        return resolve(parseSpec(source, diagnostics), diagnostics).spec;
    }

    [[nodiscard]] std::string textOf(const std::vector<int>& tokens) const {
        std::string text;
        for (int token : tokens)
            text += (spec.tokens[token].form == Token::Form::literal ? spec.tokens[token].name : "x") + " ";
        return text;
    }

    [[nodiscard]] std::optional<std::size_t> firstError(const std::vector<int>& tokens) const {
        const std::string text = textOf(tokens);
        const agrt::Result result = agrt::check(*GetParam(), {"input", text});
        if (result.ok()) return std::nullopt;
        const auto error = std::ranges::find(result.diagnostics(), agrt::Severity::error, &agrt::Diagnostic::severity);
        return std::count(text.begin(), text.begin() + error->where.span.begin, ' ');
    }

    /// Deletes a token, inserts one, replaces one, or cuts the sentence short.
    void damage(std::vector<int>& tokens) {
        const auto way = random() % 4;
        auto place = tokens.begin() + std::ptrdiff_t(random() % tokens.size());
        if (way != 0) place = tokens.erase(place, way == 3 ? tokens.end() : place + 1);
        if (way < 2)
            tokens.insert(place, int(agrt::firstSpecToken + random() % (spec.tokens.size() - agrt::firstSpecToken)));
    }

    agrt::Source source =
        agrt::Source::read(support::sourcePath("tests/ag/parsers/" + std::string(GetParam()->name) + ".ag"));
    Spec spec = load(source);
    GeneralParser general{spec};
    std::mt19937 random{1};
};

TEST_P(GeneratedParser, AcceptsEverySentence) {
    for (int count = 0; count < sentenceCount * 10; ++count) {
        const std::vector<int> sentence = general.randomSentence(random);
        ASSERT_EQ(firstError(sentence), std::nullopt) << textOf(sentence);
    }
}

TEST_P(GeneratedParser, FailsAtTheFirstTokenThatCannotContinue) {
    int rejected = 0;
    for (int count = 0; count < sentenceCount; ++count) {
        std::vector<int> sentence = general.randomSentence(random);
        damage(sentence);
        const auto expected = general.firstError(sentence);
        ASSERT_EQ(firstError(sentence), expected) << textOf(sentence);
        rejected += expected.has_value();
    }
    EXPECT_GT(rejected, sentenceCount / 2);
}

TEST(Operators, OfTwoTokensAreRankedOnBothSides) {
    const agrt::Result result = agrt::check(foresight_checker::language(), {"input", "show a < b >> c > d;"});
    ASSERT_EQ(result.diagnostics().size(), 1);
    EXPECT_EQ(result.diagnostics().front().message, "((a < (b >> c)) > d)");
}

TEST(Branches, ReadPastALongRun) {
    const std::string start = "skip () " + support::repeat("! ", 10'000);
    for (const char* end : {"?", ". ?"})
        EXPECT_TRUE(agrt::check(foresight_checker::language(), {"input", start + end}).ok());
}

INSTANTIATE_TEST_SUITE_P(Awkward, GeneratedParser,
                         ::testing::Values(&brackets_checker::language(), &casts_checker::language(),
                                           &empties_checker::language(), &foresight_checker::language(),
                                           &lambdas_checker::language(), &subscripts_checker::language()),
                         [](const auto& info) { return std::string(info.param->name); });

} // namespace
} // namespace ag
