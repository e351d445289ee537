#pragma once

#include <filesystem>
#include <stdexcept>

namespace agrt {

/// The message names the file and the cause.
struct UnwritableFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A file that takes the place of its target at once or, if it is never committed, not at all. Throws UnwritableFile.
class PendingFile {
public:
    /// Makes the target's folder.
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
    [[noreturn]] void refuse(const std::string& cause) const;

    std::filesystem::path target_;
    std::filesystem::path pending_;
};

} // namespace agrt
