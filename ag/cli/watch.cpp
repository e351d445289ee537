#include "ag/cli/watch.hpp"

#include "ag/testing/collect.hpp"
#include "ag/toolchain/installation.hpp"

#include <thread>
#include <utility>

namespace ag::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds betweenLooks{40};
/// An editor may empty a file, or move it away, just before it writes the new text.
constexpr std::chrono::milliseconds timeToSettle{15};

} // namespace

Watch::Watch(const std::string& spec, Of what) : what_(what), specs_{spec} {
    try {
        if (!fs::is_regular_file(spec)) throw agrt::UnreadableFile("a pipe can be read only once");
        agrt::Diagnostics reportedLater;
        const testing::Tests tests = testing::collectTests(spec, {installation::specLibrary()}, reportedLater,
                                                           {.maxSuiteFiles = 0}); // Only their names are needed.
        for (const auto& source : tests.sources)
            if (!source->name().ends_with(".test.ag")) specs_.emplace_back(source->name());
        specs_.insert(specs_.end(), tests.imports.begin(), tests.imports.end());
        suites_ = tests.suites;
    } catch (const std::runtime_error&) {
        // Whoever reads the spec next reports this, and mending it is a change.
    }
    first_ = stamps();
}

Watch::Stamps Watch::stamps() const {
    Stamps stamps;
    const auto add = [&](const fs::path& file) {
        std::error_code missing;
        stamps[file] = {last_write_time(file, missing), file_size(file, missing)};
    };
    std::ranges::for_each(specs_, add);
    if (what_ == Of::spec) return stamps;
    try {
        for (const fs::path& spec : specs_)
            if (is_regular_file(spec)) std::ranges::for_each(testing::testFilesOf(spec), add);
        for (const fs::path& suite : suites_)
            for (const auto programs = testing::programsIn(suite); const fs::path& program : programs.value()) {
                add(program);
                add(testing::snapshotOf(program));
            }
    } catch (const fs::filesystem_error&) {
        // A folder that cannot be listed counts as empty.
    }
    return stamps;
}

bool Watch::changed() const {
    Stamps now = stamps();
    if (now == first_) return false;
    for (Stamps earlier; earlier != now; earlier = std::exchange(now, stamps()))
        std::this_thread::sleep_for(timeToSettle);
    return true;
}

void Watch::awaitChange() const {
    while (!changed()) std::this_thread::sleep_for(betweenLooks);
}

} // namespace ag::cli
