#include "tests/ag/sorts/fixture.hpp"
#include "tests/support/paths.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

namespace sorts_test {
namespace {

/// Each `$` is another expression. Most combinations are ill-sorted, which is half of the test.
const std::vector<std::string> forms{"$ ? $ : $",
                                     "true ? $ : $",
                                     "$ ?? $",
                                     "$ == $",
                                     "$ != $ && $",
                                     "$ + $",
                                     "[$]",
                                     "[$, $]",
                                     "$[0]",
                                     "$.type",
                                     "$.text",
                                     "$.of",
                                     "$.hides",
                                     "$.depth",
                                     "$.offset",
                                     "\"{$}\"",
                                     "first($)",
                                     "len($)",
                                     "rest($)",
                                     "contains($, $)",
                                     "quote($)",
                                     "vars[$]?",
                                     "methods[$]",
                                     "let x = $ in $",
                                     "[$ for x in $]",
                                     "[x for x in $ if $]",
                                     "$ is some(x) ? x : $",
                                     "$ is array(_, x) && x == $ ? $ : typeError",
                                     "$ == $ ? typeError : $",
                                     "match $ { none => $, x => $ }",
                                     "match $ { [x] => $, _ => typeError }",
                                     "true ? $ : error \"m\" at $",
                                     "nodes($)",
                                     "maybe($)",
                                     "array(1, $)"};
const std::vector<std::string> leaves{"1",       "true",    "int",     "none",  "[]",      "typeError", "id",
                                      "id2",     "id3",     "E1",      "E2",    "E3",      "S",         "x",
                                      "E1.type", "E2.type", "E3.type", "\"t\"", "vars[id]"};

std::string randomExpression(std::mt19937& random, unsigned depth) {
    if (depth == 0) return leaves[random() % leaves.size()];
    std::string text;
    for (const char c : forms[random() % forms.size()])
        text += c == '$' ? "(" + randomExpression(random, random() % depth) + ")" : std::string(1, c);
    return text;
}

TEST(Contract, HoldsForEveryRandomExpressionThatIsAccepted) {
    std::mt19937 random(1);
    int accepted = 0;
    for (int round = 0; round < 500; ++round) {
        const std::string value = randomExpression(random, 3);
        const support::CheckedSpec checked("fn nodes(all: [Node?]): Int = 0; fn maybe(e: Entry?): Int = 0;"
                                           "S : id id2? E1 E2? id3* E3* { declare id3; id3.type = int; let x = E1;"
                                           "warn \"{" +
                                           value + "}\"; };" + common);
        if (!checked.problems.empty()) continue;
        ++accepted;
        ASSERT_EQ(breachesOfContract(checked.spec), "") << value;
    }
    EXPECT_GT(accepted, 30);
}

TEST(Contract, HoldsForTheShippedSpecs) {
    int specs = 0;
    for (const auto& file : std::filesystem::directory_iterator(support::sourcePath("spec"))) {
        if (file.path().extension() != ".ag" || file.path().stem().has_extension()) continue;
        agrt::Diagnostics diagnostics;
        const ag::Composed composed =
            ag::composeSpec(agrt::Source::read(file.path()), {support::sourcePath("spec/lib")}, diagnostics);
        const ag::Spec spec = ag::checkSorts(ag::resolve(composed.spec, diagnostics), diagnostics);
        ASSERT_EQ(agrt::render(diagnostics), "");
        EXPECT_EQ(breachesOfContract(spec), "") << file.path();
        ++specs;
    }
    EXPECT_GT(specs, 0);
}

} // namespace
} // namespace sorts_test
