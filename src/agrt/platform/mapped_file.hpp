#pragma once

#include <agrt/platform/file.hpp>

#include <memory>

namespace agrt::platform {

/// A file's own pages, which spares a copy. If the file shrinks, what is gone reads as zeros. That takes a handler for
/// SIGBUS in the whole process, so only a program of ours may map a file.
class MappedFile {
public:
    /// Nothing if the system will not map it, or too many are mapped.
    static std::unique_ptr<MappedFile> of(const File& file);

    struct Slot;
    MappedFile(const File& file, File::Status status, Slot& slot);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    [[nodiscard]] std::string_view bytes() const;
    /// If so, what was read of it cannot be trusted.
    [[nodiscard]] bool changed() const;

private:
    File file_;
    File::Status status_;
    Slot& slot_;
};

} // namespace agrt::platform
