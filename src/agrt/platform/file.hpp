#pragma once

// All here throws std::system_error.

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace agrt::platform {

/// An open file, pipe or device.
class File {
public:
    static File forReading(const std::filesystem::path& path);
    /// One that exists already, such as a pipe.
    static File forWriting(const std::filesystem::path& path);
    /// One that does not exist yet. If it is private, only its owner can read it.
    static File create(const std::filesystem::path& path, bool isPrivate);
    /// One that the process has open already. 0 is standard input.
    static File duplicate(int descriptor);

    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    struct Status {
        bool isFolder;
        std::size_t size; ///< 0 unless it is a regular file.
        std::int64_t modifiedSeconds;
        std::int64_t modifiedNanoseconds;

        friend bool operator==(const Status&, const Status&) = default;
    };
    [[nodiscard]] Status status() const;
    [[nodiscard]] int descriptor() const { return descriptor_; }

    /// Fills the buffer, unless the file ends first. Gives the count of bytes.
    [[nodiscard]] std::size_t read(std::span<char> buffer) const;
    /// Whether a read would now return at once.
    [[nodiscard]] bool awaitInput(std::chrono::milliseconds atMost) const;
    /// A pipe without a reader, or a limit on the size of files, is an error here and not a signal.
    void write(std::string_view bytes) const;
    /// Some file systems tell only now that a write has failed.
    void close();

private:
    explicit File(int descriptor);

    int descriptor_;
};

/// Where a path leads when its links are followed. Nothing need be there yet.
struct Destination {
    std::filesystem::path path;
    std::optional<int> descriptor; ///< If it is one of the process's own, as /dev/stdout is.
};
Destination destinationOf(std::filesystem::path path);

/// Renames a file over another, whose mode it takes, and whose owner too if the process may give files away.
void replaceFile(const std::filesystem::path& replacement, const std::filesystem::path& target);

} // namespace agrt::platform
