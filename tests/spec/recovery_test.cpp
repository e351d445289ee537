#include "tests/support/paths.hpp"

#include "crux.hpp"
#include "minijava.hpp"
#include "tiger.hpp"

#include <agrt/api/check.hpp>
#include <agrt/lex/token_window.hpp>
#include <gtest/gtest.h>

#include <random>

namespace {

constexpr int deletionCount = 150;

void expectFewDiagnosticsForALostToken(const agrt::Language& language, const std::string& file) {
    const auto source = agrt::Source::read(support::sourcePath("tests/spec/programs/" + file));
    ASSERT_TRUE(agrt::check(language, source).ok());
    agrt::NameTable names;
    const auto tokens = agrt::scanAll(*language.lexicon, source.text(), names);

    std::mt19937 random(1);
    int noticed = 0;
    int few = 0;
    for (int count = 0; count < deletionCount; ++count) {
        const agrt::Span lost = tokens[random() % (tokens.size() - 1)].span;
        const std::string text = std::string(source.text()).replace(lost.begin, lost.size(), " ");
        const std::size_t diagnostics = agrt::check(language, {file, text}).diagnostics().size();
        noticed += diagnostics > 0;
        few += diagnostics == 1 || diagnostics == 2;
    }
    EXPECT_GT(noticed, deletionCount / 2);
    EXPECT_GE(few * 100, noticed * 90) << few << " of " << noticed;
}

TEST(LostToken, Crux) { expectFewDiagnosticsForALostToken(crux_checker::language(), "primes.crx"); }
TEST(LostToken, Tiger) { expectFewDiagnosticsForALostToken(tiger_checker::language(), "tree.tig"); }
TEST(LostToken, MiniJava) { expectFewDiagnosticsForALostToken(minijava_checker::language(), "Shapes.java"); }

} // namespace
