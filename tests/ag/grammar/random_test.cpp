// Holds the plans of random grammars against a general parser.

#include "tests/ag/grammar/planned.hpp"
#include "tests/ag/grammar/random_grammar.hpp"
#include "tests/ag/parsers/general_parser.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace ag::grammar {
namespace {

/// Gives a grammar in which every nonterminal is used and can match.
RandomGrammar nextGrammar(std::mt19937& random) {
    for (;;)
        if (RandomGrammar grammar = makeRandomGrammar(random); Planned::hasNoUselessPart(grammar.spec)) return grammar;
}

/// Gives whether the grammar is accepted. `--gtest_random_seed` picks other grammars.
bool checkGrammar(const std::string& grammar, int sharable, int sentenceCount, bool maySearch = false) {
    const Planned planned(grammar, sharable);
    if (!planned.diagnostics().empty()) return false;
    EXPECT_EQ(planned.disagreement(sentenceCount, maySearch), "") << grammar << "sharing " << sharable;
    return true;
}

TEST(RandomGrammars, LoseNoSentence) {
    std::mt19937 random(GTEST_FLAG_GET(random_seed));
    int accepted = 0;
    for (int count = 0; count < 150; ++count) accepted += checkGrammar(nextGrammar(random).spec, count % 2 * 9, 40);
    EXPECT_GT(accepted, 40);
}

/// Gives how many are accepted. Enough sentences find some that an unproved choice loses, and the checker must notice.
int checkAtLength(int grammarCount) {
    std::mt19937 random(GTEST_FLAG_GET(random_seed));
    int accepted = 0;
    for (int count = 0; count < grammarCount; ++count)
        accepted += checkGrammar(nextGrammar(random).spec, count % 2 * 9, 400, true);
    return accepted;
}

TEST(RandomGrammars, LoseNoSentenceSilently) { EXPECT_GT(checkAtLength(60), 8); }

// The same for some minutes.
TEST(RandomGrammars, DISABLED_LoseNoSentenceSilentlyAtLength) {
    std::cout << checkAtLength(2000) << " of 2000 are accepted\n";
}

TEST(RandomGrammars, HaveTheirLostSentencesFoundByTheChecker) {
    const Planned planned("A : D ; B : 'c' 'a' D | | 'b' A B1 ; C : 'b' 'c' B 'b' | 'c' D ;"
                          "D : 'c' C A 'c' | 'b' | 'a' 'c' ;");
    ASSERT_EQ(planned.diagnostics(), "");
    EXPECT_TRUE(planned.disagreement(400).starts_with("loses"));
    EXPECT_EQ(planned.disagreement(400, true), "");
}

bool bisonFindsNoConflict(const std::string& grammar) {
    const std::filesystem::path folder = ::testing::TempDir() + "ag-bison-" + std::to_string(getpid());
    std::filesystem::create_directory(folder);
    std::ofstream(folder / "random.y") << grammar;
    const std::string command =
        "cd '" + folder.string() + "' && bison -fsyntax-only -Werror=conflicts-sr,error=conflicts-rr random.y 2>errors";
    const int status = std::system(command.c_str()); // NOLINT
    std::filesystem::remove_all(folder);
    if (WEXITSTATUS(status) > 1) throw std::runtime_error("bison did not run");
    return status == 0;
}

// It needs bison and some minutes: test_ag_grammar --gtest_also_run_disabled_tests --gtest_filter='*Bison*'
TEST(RandomGrammars, DISABLED_AreAcceptedIfBisonFindsNoConflict) {
    std::mt19937 random(GTEST_FLAG_GET(random_seed));
    int accepted = 0;
    for (int count = 0; count < 1000;) {
        const RandomGrammar grammar = nextGrammar(random);
        if (!bisonFindsNoConflict(grammar.bison)) continue;
        if (checkGrammar(grammar.spec, count++ % 2 * 9, 200))
            ++accepted;
        else
            std::cout << grammar.spec << Planned(grammar.spec).diagnostics() << std::endl;
    }
    std::cout << accepted << " of 1000 are accepted\n";
    EXPECT_GE(accepted, 990);
}

} // namespace
} // namespace ag::grammar
