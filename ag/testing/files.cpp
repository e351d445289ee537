#include "ag/testing/files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

namespace ag::testing {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view snapshotExtension = ".expected";

fs::path orHere(const fs::path& folder) { return folder.empty() ? "." : folder; }

/// Whether the folder is the other one or holds it, once links are followed.
bool encloses(const fs::path& folder, const fs::path& other) {
    return std::ranges::mismatch(folder, other).in1 == folder.end();
}

struct TooManyFiles {};

/// `entered` has the real paths of the folders that led here.
void addPrograms(const fs::path& folder, const std::string& pattern, std::vector<fs::path> entered,
                 std::set<fs::path>& programs, std::size_t& filesLeft) {
    const fs::path real = fs::canonical(folder);
    // A link that leads back would never end.
    if (std::ranges::any_of(entered, [&](const fs::path& earlier) { return encloses(real, earlier); })) return;
    entered.push_back(real);
    for (const fs::path& path : fs::directory_iterator(folder)) {
        if (filesLeft == 0) throw TooManyFiles{};
        --filesLeft;
        std::error_code broken;
        const fs::file_status status = fs::status(path, broken);
        const fs::path program = path.extension() == snapshotExtension ? fs::path(path).replace_extension() : path;
        if (fs::is_directory(status))
            addPrograms(path, pattern, entered, programs, filesLeft);
        else if (!fs::is_other(status) && ::fnmatch(pattern.c_str(), program.filename().c_str(), FNM_PERIOD) == 0)
            programs.insert(program);
    }
}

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

std::optional<fs::path> specOfTestFile(const fs::path& testFile) {
    for (fs::path subject = testFile.stem(); subject.has_extension();) {
        subject = subject.stem();
        if (const fs::path spec = (testFile.parent_path() / subject) += ".ag"; fs::exists(spec)) return spec;
    }
    return std::nullopt;
}

std::optional<std::vector<fs::path>> programsIn(const fs::path& suite, std::size_t maxFiles) try {
    std::error_code missing;
    const bool whole = fs::is_directory(suite, missing);
    const fs::path folder = whole ? suite : orHere(suite.parent_path());
    std::set<fs::path> programs;
    if (fs::is_directory(folder, missing)) addPrograms(folder, whole ? "*" : suite.filename(), {}, programs, maxFiles);
    return std::vector(programs.begin(), programs.end());
} catch (const TooManyFiles&) {
    return std::nullopt;
}

fs::path snapshotOf(const fs::path& program) { return fs::path(program) += snapshotExtension; }

} // namespace ag::testing
