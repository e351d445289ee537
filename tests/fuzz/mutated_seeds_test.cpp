// A short run of the fuzz targets that is the same each time and needs no libFuzzer.

#include "ag/pipeline.hpp"
#include "ag/toolchain/installation.hpp"
#include "ag/toolchain/process.hpp"
#include "fuzz/shipped.hpp"
#include "fuzz/targets.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

namespace fuzz {
namespace {

void runMutants(const Target& target, int count) {
    const std::vector<std::string> seeds = target.seeds();
    Mutator mutator(1);
    int accepted = 0;
    for (int i = 0; i < count; ++i) {
        const std::string& seed = mutator.oneOf(seeds);
        const std::string input = i % 3 == 0   ? mutator.changeByte(seed)
                                  : i % 3 == 1 ? mutator.changePiece(seed, seed)
                                               : target.change(seed, mutator);
        ASSERT_NO_THROW(accepted += target.run(input) ? 1 : 0) << testing::PrintToString(input);
    }
    EXPECT_GT(accepted, 0);
    EXPECT_LT(accepted, count);
}

TEST(MutatedSeeds, Specs) { runMutants(specTarget, 300); }
TEST(MutatedSeeds, Programs) { runMutants(checkerTarget, 750); }
TEST(MutatedSeeds, Interfaces) { runMutants(importTarget, 750); }
TEST(MutatedSeeds, Tokens) { runMutants(scannerTarget, 750); }

/// The code of the next mutant that agc accepts and that differs in more than comments.
ag::Generated nextAccepted(const agrt::Source& spec, Mutator& mutator) {
    const auto withoutComments = [](std::string text) {
        for (std::size_t at = 0; (at = text.find("// ", at)) != std::string::npos;)
            text.erase(at, text.find('\n', at) - at);
        return text;
    };
    const auto analyse = [&](const std::string& text) {
        return ag::analyse({spec.name(), text}, {ownFile("spec/lib")});
    };
    const std::string text(spec.text());
    const std::string original = withoutComments(ag::generate(analyse(text)).source);
    for (;;) {
        const ag::Analysis analysis = analyse(mutator.changePiece(text, text));
        if (agrt::hasErrors(analysis.diagnostics)) continue;
        if (ag::Generated code = ag::generate(analysis); withoutComments(code.source) != original) return code;
    }
}

TEST(MutatedSeeds, AcceptedSpecsCompile) {
    support::Scratch scratch;
    Mutator mutator(1);
    for (const char* spec : {"spec/ml.ag", "spec/tiger.ag", "spec/stmt.ag"}) {
        const ag::Generated code = nextAccepted(agrt::Source::read(ownFile(spec)), mutator);
        scratch.write(code.stem + ".hpp", code.header);
        const std::string file = scratch.write(code.stem + ".cpp", code.source);
        const auto [status, output] =
            ag::runProcess({ag::installation::compiler(), "-std=c++20", "-I", ag::installation::headers(), "-I",
                            ag::installation::boostHeaders(), "-fsyntax-only", "-Wall", "-Wextra", "-Werror", file});
        EXPECT_EQ(status, 0) << spec << '\n' << output;
    }
}

} // namespace
} // namespace fuzz
