#include "ag/testing/files.hpp"

#include <fnmatch.h>

#include <algorithm>

namespace ag::testing {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view snapshotExtension = ".expected";

fs::path orHere(const fs::path& folder) { return folder.empty() ? "." : folder; }

} // namespace

std::vector<fs::path> testFilesOf(const fs::path& spec) {
    const auto folder = spec.parent_path();
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(orHere(folder))) {
        const auto name = entry.path().filename();
        if (!name.string().starts_with(spec.stem().string() + '.') || !name.string().ends_with(".test.ag")) continue;
        const auto subject = name.stem().stem();
        if (name != spec.filename() && (subject == spec.stem() || !fs::exists((folder / subject) += ".ag")))
            files.push_back(folder / name);
    }
    std::ranges::sort(files);
    return files;
}

std::vector<fs::path> programsIn(const fs::path& suite) {
    std::error_code missing;
    const bool whole = fs::is_directory(suite, missing);
    const auto pattern = whole ? "*" : suite.filename();
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(whole ? suite : orHere(suite.parent_path()), missing))
        if (entry.is_regular_file() && entry.path().extension() != snapshotExtension &&
            ::fnmatch(pattern.c_str(), entry.path().filename().c_str(), FNM_PERIOD) == 0)
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

fs::path snapshotOf(const fs::path& program) { return fs::path(program) += snapshotExtension; }

} // namespace ag::testing
