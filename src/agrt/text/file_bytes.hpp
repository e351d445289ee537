#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace agrt {

namespace platform {
class MappedFile;
}

/// The bytes of a file as they are. Copies share them.
class FileBytes {
public:
    explicit FileBytes(std::string bytes);
    /// Reads a file, or standard input for "-". Throws UnreadableFile.
    static FileBytes read(const std::string& path);
    /// The same, but a large file is not copied. Only for programs of ours: see platform::MappedFile.
    static FileBytes map(const std::string& path);

    [[nodiscard]] std::string_view view() const { return view_; }
    /// Throws UnreadableFile if the file was mapped, and has been written to since.
    void requireUnchanged(const std::string& path) const;

private:
    FileBytes(std::shared_ptr<const void> owner, std::string_view view) : owner_(std::move(owner)), view_(view) {}
    static FileBytes load(const std::string& path, bool mayMap);

    std::shared_ptr<const void> owner_;
    std::string_view view_;
    const platform::MappedFile* mapped_ = nullptr;
};

/// Throws UnreadableFile.
[[noreturn]] void refuseFile(const std::string& path, const std::string& cause);

} // namespace agrt
