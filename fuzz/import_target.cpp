// The input is a byte for the language, a program, a zero byte and the records of an interface that the program
// imports. The header, with its checksum, and the heading are added here, so that the records are reached.

#include "fuzz/change_program.hpp"
#include "fuzz/fields.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/targets.hpp"

#include <agrt/exchange/modules.hpp>

namespace fuzz {
namespace {

struct Importer {
    Sample sample;
    std::string records;
};

Importer decodeImporter(std::string_view input) {
    Fields fields(input);
    return {{.languageIndex = fields.byte() % shippedLanguages().size(), .program = fields.text()}, fields.rest()};
}

std::string encode(const Importer& importer) {
    return static_cast<char>(importer.sample.languageIndex) + importer.sample.program + '\0' + importer.records;
}

std::string interfaceOf(const agrt::Language& language, const std::string& records) {
    return agrt::exchange::fileOf(language, {{"library", 0}, {}}, records);
}

/// Nothing if the library has errors.
std::optional<std::string> recordsOf(const agrt::Language& language, const std::string& library) {
    const agrt::Result result = agrt::check(language, {"library", library}, {.exports = true});
    if (!result.ok()) return std::nullopt;
    return result.exported().bytes.substr(interfaceOf(language, "").size());
}

bool runImport(std::string_view input) {
    const auto [sample, records] = decodeImporter(input);
    const agrt::Language& language = sample.language();
    const agrt::Interface file{"fuzzed.agi", interfaceOf(language, records)};
    try {
        const agrt::Result result =
            agrt::check(language, {"fuzzed", sample.program}, {.tree = true, .imports = {file}, .exports = true});
        examine(result.diagnostics());
        examineTree(language, result);
        return true;
    } catch (const agrt::BadInterface&) {
        return false;
    }
}

std::string changeImporter(std::string_view input, Mutator& mutator) {
    Importer importer = decodeImporter(input);
    auto& [sample, records] = importer;
    switch (mutator.below(8)) {
    case 0: records = recordsOf(sample.language(), changeProgram(sample, mutator)).value_or(records); break;
    case 1:
    case 2: sample.program = changeProgram(sample, mutator); break;
    default: records = mutator.changeByte(records);
    }
    return encode(importer);
}

std::vector<std::string> importSeeds() {
    std::vector<std::string> seeds;
    for (const Sample& sample : shippedSamples()) {
        if (sample.start != 0) continue;
        const std::string& library = sample.preamble.empty() ? sample.program : sample.preamble;
        if (const auto records = recordsOf(sample.language(), library)) seeds.push_back(encode({sample, *records}));
    }
    return seeds;
}

} // namespace

const Target importTarget{"import", runImport, importSeeds, changeImporter};

} // namespace fuzz
