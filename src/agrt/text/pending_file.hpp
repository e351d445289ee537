#pragma once

#include <agrt/platform/file.hpp>

#include <stdexcept>

namespace agrt {

/// The message names the file and the cause.
struct UnwritableFile : std::runtime_error {
    UnwritableFile(const std::filesystem::path& path, const std::string& cause)
        : std::runtime_error("cannot write '" + path.string() + "': " + cause) {}
};

/// A file that takes the place of its target at once or, if it is never committed, not at all. Links to the target and
/// its mode stay. A pipe or a device is written to instead. Throws UnwritableFile.
class PendingFile {
public:
    /// Makes the target's folder.
    explicit PendingFile(std::filesystem::path target);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// Where another program can make the file, in place of `write`.
    [[nodiscard]] const std::filesystem::path& path() const { return pending_; }
    void write(std::string_view text) const;
    void commit() const;

private:
    std::filesystem::path target_;
    platform::Destination destination_;
    bool isStream_ = false;
    std::filesystem::path pending_;
};

} // namespace agrt
