#include "ml.hpp"

#include <agrt/cli/symbol_table.hpp>
#include <gtest/gtest.h>

namespace {

TEST(MlSymbols, TopLevelTypesAreThoseThatOcamlPrints) {
    const agrt::Source source("a.ml", "let n = (fun l -> 1) [];;\n"
                                      "let r = ref [];;\n"
                                      "let swap p = (snd p, fst p);;\n");
    const agrt::Result result = agrt::check(ml_checker::language(), source, {.tree = true});
    EXPECT_EQ(agrt::symbolTable(ml_checker::language(), result), "at    name  type\n"
                                                                 "1:5   n     int\n"
                                                                 "1:14  l     '_weak2 list\n"
                                                                 "2:5   r     '_weak1 list ref\n"
                                                                 "3:5   swap  'a * 'b -> 'b * 'a\n"
                                                                 "3:10  p     'a * 'b\n");
}

} // namespace
