#include "ag/toolchain/output_files.hpp"

#include "ag/toolchain/failure.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <deque>
#include <fstream>

namespace ag {

namespace fs = std::filesystem;

PendingFile::PendingFile(fs::path target)
    : target_(std::move(target)),
      pending_(target_.parent_path() / fmt::format(".{}.{}.tmp", target_.filename().string(), ::gettid())) {
    std::error_code error;
    // Renaming would replace a device or a pipe, and would fail on a folder after other files were committed.
    if (const auto status = fs::status(target_, error); fs::exists(status) && !fs::is_regular_file(status))
        throw ToolchainFailure(fmt::format("cannot write '{}': it is not a regular file", target_.string()));
    fs::create_directories(fs::absolute(target_).parent_path(), error);
    require(error);
}

PendingFile::~PendingFile() { ::unlink(pending_.c_str()); }

void PendingFile::write(std::string_view text) const {
    std::ofstream stream(pending_, std::ios::binary);
    stream << text;
    stream.close();
    if (!stream) require({errno, std::generic_category()});
}

void PendingFile::commit() const {
    std::error_code error;
    fs::rename(pending_, target_, error);
    require(error);
}

void PendingFile::require(std::error_code error) const {
    if (error) throw ToolchainFailure(fmt::format("cannot write '{}': {}", target_.string(), error.message()));
}

void writeFiles(const std::vector<OutputFile>& files) {
    std::deque<PendingFile> pending;
    for (const OutputFile& file : files) pending.emplace_back(file.path).write(file.text);
    for (const PendingFile& file : pending) file.commit();
}

} // namespace ag
