#include "fuzz/shipped.hpp"

#include "ag/testing/collect.hpp"
#include "shipped_languages.hpp"

namespace fuzz {

std::span<const agrt::Language* const> shippedLanguages() {
    static const std::vector languages{AG_SHIPPED_LANGUAGES};
    return languages;
}

std::filesystem::path ownFile(const std::filesystem::path& relative) { return AG_SOURCE_DIR / relative; }

namespace {

std::vector<Sample> collectSamples() {
    std::vector<Sample> samples;
    for (std::size_t index = 0; const agrt::Language* language : shippedLanguages()) {
        agrt::Diagnostics diagnostics;
        const auto spec = ownFile("spec") / (std::string(language->name) + ".ag");
        const auto nonterminals = language->nonterminals;
        for (const auto& test : ag::testing::collectTests(spec, {ownFile("spec/lib")}, diagnostics).tests) {
            const auto start = std::ranges::find(nonterminals, test.start.text, &agrt::NonterminalInfo::name);
            samples.push_back({index, (start - nonterminals.begin()) % nonterminals.size(),
                               test.preambles.empty() ? "" : test.preambles.front().text, test.program.text});
        }
        ++index;
    }
    return samples;
}

} // namespace

const std::vector<Sample>& shippedSamples() {
    static const std::vector<Sample> samples = collectSamples();
    return samples;
}

} // namespace fuzz
