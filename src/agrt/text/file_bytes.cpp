#include <agrt/text/file_bytes.hpp>

#include <agrt/platform/mapped_file.hpp>
#include <agrt/platform/memory.hpp>
#include <agrt/text/source.hpp>

#include <limits>
#include <system_error>

namespace agrt {
namespace {

/// Positions are 32-bit offsets.
constexpr std::size_t maxFileSize = std::numeric_limits<std::uint32_t>::max();
/// Below this, copying is cheaper than mapping, and unmapping would stall the other threads.
constexpr std::size_t smallestMappedFile = std::size_t{256} << 10U;
constexpr std::size_t pipeChunk = std::size_t{64} << 10U;

void requireFits(const std::string& path, std::size_t size) {
    if (size > maxFileSize) refuseFile(path, "it has 4 GiB or more, and a file must be smaller");
}

std::string readToEnd(const platform::File& file, const std::string& path, std::size_t expectedSize) {
    // The spare byte lets the read that finds the end do so without growing the buffer.
    std::string bytes(expectedSize + 1, '\0');
    std::size_t size = file.read(bytes);
    while (size == bytes.size()) {
        bytes.resize(size + pipeChunk);
        size += file.read(std::span(bytes).subspan(size));
        requireFits(path, size);
    }
    bytes.resize(size);
    return bytes;
}

} // namespace

void refuseFile(const std::string& path, const std::string& cause) {
    throw UnreadableFile("cannot read '" + path + "': " + cause);
}

FileBytes::FileBytes(std::string bytes) {
    auto owned = std::make_shared<const std::string>(std::move(bytes));
    view_ = *owned;
    owner_ = std::move(owned);
}

FileBytes FileBytes::read(const std::string& path) { return load(path, false); }
FileBytes FileBytes::map(const std::string& path) { return load(path, true); }

void FileBytes::requireUnchanged(const std::string& path) const {
    if (mapped_ != nullptr && mapped_->changed()) refuseFile(path, "it changed while it was being checked");
}

FileBytes FileBytes::load(const std::string& path, bool mayMap) try {
    const auto file = path == "-" ? platform::File::duplicate(0) : platform::File::forReading(path);
    const platform::File::Status status = file.status();
    if (status.isFolder) refuseFile(path, "it is a folder");
    const std::size_t size = status.size;
    requireFits(path, size);
    // Standard input may stand in the middle of its file.
    if (mayMap && size >= smallestMappedFile && path != "-") {
        if (const std::shared_ptr mapped = platform::MappedFile::of(file)) {
            FileBytes bytes(mapped, mapped->bytes());
            bytes.mapped_ = mapped.get();
            return bytes;
        }
    }
    if (size < platform::hugePage) return FileBytes(readToEnd(file, path, size));
    // Faults in ordinary pages would take longer than the copy.
    const std::shared_ptr<void> pages(platform::mapPages(size, platform::Access::usable),
                                      [size](void* start) { platform::unmapPages(start, size); });
    auto* const start = static_cast<char*>(pages.get());
    return {pages, {start, file.read({start, size})}};
} catch (const std::system_error& error) {
    refuseFile(path, error.code().message());
}

} // namespace agrt
