#include <agrt/text/file_bytes.hpp>

#include <agrt/text/source.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>

namespace agrt {
namespace {

/// Positions are 32-bit offsets.
constexpr std::size_t maxFileSize = std::numeric_limits<std::uint32_t>::max();
/// Below this, copying is cheaper than mapping, and unmapping would stall the other threads.
constexpr std::size_t smallestMappedFile = std::size_t{256} << 10U;
constexpr std::size_t pipeChunk = std::size_t{64} << 10U;

[[noreturn]] void refuseForErrno(const std::string& path) { refuseFile(path, std::generic_category().message(errno)); }

void requireFits(const std::string& path, std::size_t size) {
    if (size > maxFileSize) refuseFile(path, "it has 4 GiB or more, and a file must be smaller");
}

class OpenFile {
public:
    explicit OpenFile(const std::string& path)
        : descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        if (descriptor_ < 0) refuseForErrno(path);
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { ::close(descriptor_); }

    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

std::string readToEnd(const OpenFile& file, const std::string& path, std::size_t expectedSize) {
    // The spare byte lets the read that finds the end do so without growing the buffer.
    std::string bytes(expectedSize + 1, '\0');
    std::size_t size = 0;
    while (true) {
        if (size == bytes.size()) bytes.resize(size + pipeChunk);
        const auto count = ::read(file.descriptor(), &bytes[size], bytes.size() - size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) refuseForErrno(path);
        size += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
        requireFits(path, size);
    }
    bytes.resize(size);
    return bytes;
}

} // namespace

void refuseFile(const std::string& path, const std::string& cause) {
    throw UnreadableFile("cannot read '" + path + "': " + cause);
}

FileBytes FileBytes::read(const std::string& path) {
    const OpenFile file(path);
    struct stat status {};
    if (::fstat(file.descriptor(), &status) != 0) refuseForErrno(path);
    if (S_ISDIR(status.st_mode)) refuseFile(path, "it is a folder");
    const std::size_t size = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
    requireFits(path, size);
    // Standard input may stand in the middle of its file.
    if (size < smallestMappedFile || path == "-") return FileBytes(readToEnd(file, path, size));
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file.descriptor(), 0);
    if (address == MAP_FAILED) refuseForErrno(path);
    return {static_cast<char*>(address), size};
}

void FileBytes::Unmap::operator()(char* address) const { ::munmap(address, size); }

} // namespace agrt
