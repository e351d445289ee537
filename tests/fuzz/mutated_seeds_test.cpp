// A short run of the fuzz targets that is the same each time and needs no libFuzzer.

#include "ag/pipeline.hpp"
#include "ag/toolchain/compiler.hpp"
#include "fuzz/shipped.hpp"
#include "fuzz/targets.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

#include <random>

namespace fuzz {
namespace {

class Mutator {
public:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    std::string changeByte(std::string text) {
        text[below(text.size())] = static_cast<char>(below(2) == 0 ? below(8) : below(256));
        return text;
    }

    /// Drops a word or a line, or puts another of the same text before it or in its place.
    std::string changePiece(std::string text) {
        const std::string_view ends = below(3) == 0 ? "\n" : " \n.,;(){}[]";
        const std::string other(pieceOf(text, ends));
        const std::string_view piece = pieceOf(text, ends);
        const std::size_t way = below(3);
        return text.replace(piece.data() - text.data(), way == 0 ? 0 : piece.size(), way == 1 ? "" : other);
    }

    std::string change(const std::string& text) { return below(3) == 0 ? changeByte(text) : changePiece(text); }

private:
    std::string_view pieceOf(std::string_view text, std::string_view ends) {
        const std::size_t at = below(text.size());
        const std::size_t begin = text.substr(0, at).find_last_of(ends) + 1;
        return text.substr(begin, std::max(text.find_first_of(ends, at), at + 1) - begin);
    }

    std::mt19937 random_{1}; // NOLINT(cert-msc32-c, cert-msc51-cpp)
};

void runMutants(const Target& target, int count) {
    const std::vector<std::string> seeds = target.seeds();
    Mutator mutator;
    int accepted = 0;
    for (int i = 0; i < count; ++i) {
        const std::string input = mutator.change(seeds[mutator.below(seeds.size())]);
        ASSERT_NO_THROW(accepted += target.run(input) ? 1 : 0) << testing::PrintToString(input);
    }
    EXPECT_GT(accepted, 0);
    EXPECT_LT(accepted, count);
}

TEST(MutatedSeeds, Specs) { runMutants(specTarget, 200); }
TEST(MutatedSeeds, Programs) { runMutants(checkerTarget, 500); }
TEST(MutatedSeeds, Interfaces) { runMutants(importTarget, 500); }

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
    std::string text(spec.text());
    const std::string original = withoutComments(ag::generate(analyse(text)).source);
    for (;;) {
        const ag::Analysis analysis = analyse(mutator.changePiece(text));
        if (agrt::hasErrors(analysis.diagnostics)) continue;
        if (ag::Generated code = ag::generate(analysis); withoutComments(code.source) != original) return code;
    }
}

TEST(MutatedSeeds, AcceptedSpecsCompile) {
    const ag::Compiler compiler(ag::Optimise::no);
    support::Scratch scratch;
    Mutator mutator;
    for (const char* spec : {"spec/ml.ag", "spec/tiger.ag", "spec/stmt.ag"}) {
        const ag::Generated code = nextAccepted(agrt::Source::read(ownFile(spec)), mutator);
        scratch.write(code.stem + ".hpp", code.header);
        const std::string file = scratch.write(code.stem + ".cpp", code.source);
        EXPECT_NO_THROW(compiler.run({"-fsyntax-only", "-Wall", "-Wextra", "-Werror", file})) << spec;
    }
}

} // namespace
} // namespace fuzz
