// The input is a spec, taken to lie in spec/ so that its imports are found.

#include "ag/pipeline.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/shipped.hpp"
#include "fuzz/targets.hpp"

namespace fuzz {
namespace {

bool runSpec(std::string_view input) {
    const ag::Analysis analysis = ag::analyse({ownFile("spec/fuzzed.ag"), std::string(input)}, {ownFile("spec/lib")});
    examine(analysis.diagnostics);
    if (agrt::hasErrors(analysis.diagnostics)) return false;
    ag::describeSchedule(analysis);
    require(!ag::generate(analysis).source.empty(), "a spec without errors gives code");
    return true;
}

std::vector<std::string> specSeeds() {
    std::vector<std::string> seeds;
    for (const char* folder : {"spec", "tests", "examples"})
        for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(ownFile(folder)))
            if (file.extension() == ".ag") seeds.emplace_back(agrt::Source::read(file).text());
    std::ranges::sort(seeds);
    return seeds;
}

std::string changeSpec(std::string_view input, Mutator& mutator) {
    static const std::vector<std::string> seeds = specSeeds();
    const std::string_view donor = mutator.below(2) == 0 ? input : std::string_view(mutator.oneOf(seeds));
    return mutator.below(2) == 0 ? mutator.graft(input, donor) : mutator.changePiece(input, donor);
}

} // namespace

const Target specTarget{"spec", runSpec, specSeeds, changeSpec};

} // namespace fuzz
