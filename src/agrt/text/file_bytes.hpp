#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace agrt {

/// The bytes of a file as they are: mapped if it is large, and read if it is small or a pipe.
class FileBytes {
public:
    explicit FileBytes(std::string bytes) : owned_(std::move(bytes)) {}
    /// Reads a file, or standard input for "-". Throws UnreadableFile.
    static FileBytes read(const std::string& path);

    [[nodiscard]] std::string_view view() const {
        return mapped_ ? std::string_view(mapped_.get(), mapped_.get_deleter().size) : owned_;
    }

private:
    struct Unmap {
        std::size_t size;
        void operator()(char* address) const;
    };
    FileBytes(char* address, std::size_t size) : mapped_(address, Unmap{size}) {}

    std::string owned_;
    std::unique_ptr<char, Unmap> mapped_{nullptr, Unmap{0}};
};

/// Throws UnreadableFile.
[[noreturn]] void refuseFile(const std::string& path, const std::string& cause);

} // namespace agrt
