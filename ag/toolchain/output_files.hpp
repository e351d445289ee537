#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ag {

struct OutputFile {
    std::filesystem::path path;
    std::string text;
};

/// A file that takes the place of its target at once or, if it is never committed, not at all.
class PendingFile {
public:
    /// Makes the target's folder. Throws ToolchainFailure.
    explicit PendingFile(std::filesystem::path target);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// Where to write.
    [[nodiscard]] const std::filesystem::path& path() const { return pending_; }
    void write(std::string_view text) const;
    void commit() const;

private:
    void require(std::error_code error) const;

    std::filesystem::path target_;
    std::filesystem::path pending_;
};

/// Replaces no file until all are written. Throws ToolchainFailure.
void writeFiles(const std::vector<OutputFile>& files);

} // namespace ag
