// The input is a byte for the language, a byte for the start symbol, a preamble, a zero byte and a program.

#include "fuzz/fields.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/shipped.hpp"
#include "fuzz/targets.hpp"

namespace fuzz {
namespace {

bool sameDiagnostic(const agrt::Diagnostic& a, const agrt::Diagnostic& b) {
    return a.where.span == b.where.span && a.message == b.message;
}

bool runChecker(std::string_view input) {
    Fields fields(input);
    const agrt::Language& language = *shippedLanguages()[fields.byte() % shippedLanguages().size()];
    agrt::CheckOptions options{std::string(language.nonterminals[fields.byte() % language.nonterminals.size()].name)};
    if (std::string preamble = fields.text(); !preamble.empty()) options.preambles = {std::move(preamble)};
    const agrt::Source source("fuzzed", fields.rest());

    const agrt::Result plain = agrt::check(language, source, options);
    examine(plain.diagnostics());
    options.tree = true;
    const agrt::Result withTree = agrt::check(language, source, options);
    examineTree(language, withTree);
    require(std::ranges::equal(plain.diagnostics(), withTree.diagnostics(), sameDiagnostic),
            "building the tree changes no diagnostic");
    return plain.ok();
}

std::vector<std::string> checkerSeeds() {
    std::vector<std::string> seeds;
    for (const Sample& sample : shippedSamples())
        seeds.push_back(std::string{static_cast<char>(sample.language), static_cast<char>(sample.start)} +
                        sample.preamble + '\0' + sample.program);
    return seeds;
}

} // namespace

const Target checkerTarget{"checker", runChecker, checkerSeeds};

} // namespace fuzz
