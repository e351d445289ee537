#include "ag/pipeline.hpp"
#include "ag/testing/spec_tests.hpp"

#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

namespace {

TEST(SpecTests, GetTheExternFunctionsAndPredeclaredNamesOfTheHost) {
    support::Scratch files;
    const std::string spec = files.write("x.ag", R"(language x;
token id = /[a-z]+/;
names vars { size: Int; }
extern fn twice(n: Int): Int;
syn size: Int;
S : id { S.size = twice(vars[id].size); } ;
test "t" `given` size = 6;)");
    const auto language = ag::interpreterOf(ag::analyse(agrt::Source::read(spec), {}));
    const agrt::CheckOptions host{
        .predeclared = {{"given", {{"size", 3}}}},
        .externs = {{"twice", [](const agrt::ExternCall& call) -> agrt::Datum { return 2 * call[0].integer(); }}}};
    EXPECT_EQ(ag::testing::loadSpecTests(language, spec, "", host).at(0).run(), "");
    EXPECT_NE(ag::testing::loadSpecTests(language, spec, "").at(0).run(), "");
}

} // namespace
