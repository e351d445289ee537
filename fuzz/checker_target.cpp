// The input is a byte for the language, a byte for the start symbol, a preamble, a zero byte and a program.

#include "fuzz/change_program.hpp"
#include "fuzz/fields.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/targets.hpp"

namespace fuzz {
namespace {

Sample decode(std::string_view input) {
    Fields fields(input);
    Sample sample{fields.byte() % shippedLanguages().size()};
    sample.start = fields.byte() % sample.language().nonterminals.size();
    sample.preamble = fields.text();
    sample.program = fields.rest();
    return sample;
}

std::string encode(const Sample& sample) {
    return std::string{static_cast<char>(sample.languageIndex), static_cast<char>(sample.start)} + sample.preamble +
           '\0' + sample.program;
}

bool sameDiagnostic(const agrt::Diagnostic& a, const agrt::Diagnostic& b) {
    return a.where.span == b.where.span && a.message == b.message;
}

bool runChecker(std::string_view input) {
    const Sample sample = decode(input);
    const agrt::Source source("fuzzed", sample.program);
    agrt::CheckOptions options{sample.startName()};
    if (!sample.preamble.empty()) options.preambles = {sample.preamble};

    const agrt::Result plain = agrt::check(sample.language(), source, options);
    examine(plain.diagnostics());
    options.tree = true;
    // As if an editor asked for completions at the last word.
    options.choicesAt = source.text().find_last_of(" .") + 1;
    const agrt::Result withTree = agrt::check(sample.language(), source, options);
    examineTree(sample.language(), withTree);
    require(std::ranges::equal(plain.diagnostics(), withTree.diagnostics(), sameDiagnostic),
            "building the tree changes no diagnostic");
    return plain.ok();
}

std::string changeChecked(std::string_view input, Mutator& mutator) {
    Sample sample = decode(input);
    if (!sample.preamble.empty() && mutator.below(3) == 0)
        sample.preamble = changeProgram({.languageIndex = sample.languageIndex, .program = sample.preamble}, mutator);
    else
        sample.program = changeProgram(sample, mutator);
    return encode(sample);
}

std::vector<std::string> checkerSeeds() {
    std::vector<std::string> seeds;
    for (const Sample& sample : shippedSamples()) seeds.push_back(encode(sample));
    return seeds;
}

} // namespace

const Target checkerTarget{"checker", runChecker, checkerSeeds, changeChecked};

} // namespace fuzz
