#include "ag/toolchain/output_files.hpp"

#include <deque>
#include <set>

namespace ag {

void requireDistinct(const std::vector<std::filesystem::path>& outputs) {
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& output : outputs) {
        // A path that cannot be followed is reported when it is written to.
        std::error_code error;
        if (output.empty() || is_other(output, error)) continue;
        const auto file = weakly_canonical(absolute(output), error);
        if (!error && !seen.insert(file).second) throw agrt::UnwritableFile(output, "it is named for two outputs");
    }
}

void writeFiles(const std::vector<OutputFile>& files) {
    std::vector<std::filesystem::path> paths;
    for (const OutputFile& file : files) paths.push_back(file.path);
    requireDistinct(paths);
    std::deque<PendingFile> pending;
    for (const OutputFile& file : files) pending.emplace_back(file.path).write(file.text);
    for (const PendingFile& file : pending) file.commit();
}

} // namespace ag
