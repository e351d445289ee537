// libFuzzer's entry points: `ag-fuzz --TARGET FOLDER` fills an empty folder with seeds and fuzzes from it, and
// `ag-fuzz --TARGET FILE` runs one input. libFuzzer's own options may follow.

#include "fuzz/targets.hpp"

#include <cstdint>
#include <filesystem>
#include <fstream>

namespace {

/// libFuzzer's own changes know no syntax, so they are what reaches the lexers and recovery.
constexpr std::size_t changesForEachBlindOne = 16;

const fuzz::Target* chosen = nullptr;

void sow(const std::filesystem::path& folder) {
    for (int number = 0; const std::string& seed : chosen->seeds())
        std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::vector<std::string> words(*argv + 1, *argv + *argc);
    for (const fuzz::Target* target :
         {&fuzz::specTarget, &fuzz::checkerTarget, &fuzz::importTarget, &fuzz::scannerTarget})
        if (words.size() >= 2 && words[0] == "--" + std::string(target->name)) chosen = target;
    if (chosen == nullptr)
        throw std::invalid_argument("usage: ag-fuzz --spec|--checker|--import|--scanner FOLDER|FILE");
    if (std::filesystem::is_directory(words[1]) && std::filesystem::is_empty(words[1])) sow(words[1]);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    fuzz::Mutator mutator(seed);
    if (mutator.below(changesForEachBlindOne) == 0) return LLVMFuzzerMutate(data, size, room);
    const std::string changed = chosen->change({reinterpret_cast<const char*>(data), size}, mutator);
    return changed.copy(reinterpret_cast<char*>(data), room);
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
