// The input is a byte for the language, a program, a zero byte and the records of an interface that the program
// imports. The header, with its checksum, and the language's identity are added here, so that the records are reached.

#include "fuzz/fields.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/shipped.hpp"
#include "fuzz/targets.hpp"

#include <agrt/exchange/format.hpp>

namespace fuzz {
namespace {

std::string interfaceOf(const agrt::Language& language, const std::string& records) {
    agrt::exchange::ByteWriter identity;
    identity.text(language.name);
    identity.word(language.fingerprint);
    return agrt::exchange::withHeader(identity.bytes + records);
}

bool runImport(std::string_view input) {
    Fields fields(input);
    const agrt::Language& language = *shippedLanguages()[fields.byte() % shippedLanguages().size()];
    const agrt::Source program("fuzzed", fields.text());
    const agrt::Interface file{"fuzzed.agi", interfaceOf(language, fields.rest())};
    try {
        const agrt::Result result = agrt::check(language, program, {.tree = true, .imports = {file}, .exports = true});
        examine(result.diagnostics());
        examineTree(language, result);
        return true;
    } catch (const agrt::BadInterface&) {
        return false;
    }
}

std::vector<std::string> importSeeds() {
    std::vector<std::string> seeds;
    for (const Sample& sample : shippedSamples()) {
        if (sample.start != 0) continue;
        const agrt::Language& language = *shippedLanguages()[sample.language];
        const std::string& library = sample.preamble.empty() ? sample.program : sample.preamble;
        const agrt::Result result = agrt::check(language, {"library", library}, {.exports = true});
        if (!result.ok()) continue;
        const std::string records = result.exported().bytes.substr(interfaceOf(language, "").size());
        seeds.push_back(static_cast<char>(sample.language) + sample.program + '\0' + records);
    }
    return seeds;
}

} // namespace

const Target importTarget{"import", runImport, importSeeds};

} // namespace fuzz
