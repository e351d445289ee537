#include <agrt/platform/file.hpp>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>
#include <utility>

namespace agrt::platform {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// Keeps the signals that a failed write raises from this thread, and drops them. Their handlers are the host's.
class QuietWrites {
public:
    QuietWrites() {
        sigset_t blocked;
        sigemptyset(&blocked);
        for (const int signal : signals) sigaddset(&blocked, signal);
        ::pthread_sigmask(SIG_BLOCK, &blocked, &before_);
    }
    QuietWrites(const QuietWrites&) = delete;
    QuietWrites& operator=(const QuietWrites&) = delete;
    ~QuietWrites() {
        sigset_t pending;
        ::sigpending(&pending);
        for (int signal : signals) {
            if (sigismember(&pending, signal) == 0 || sigismember(&before_, signal) != 0) continue;
            sigset_t one;
            sigemptyset(&one);
            sigaddset(&one, signal);
            ::sigwait(&one, &signal);
        }
        ::pthread_sigmask(SIG_SETMASK, &before_, nullptr);
    }

private:
    static constexpr std::array signals{SIGPIPE, SIGXFSZ};
    sigset_t before_{};
};

std::optional<int> descriptorNamedBy(const fs::path& path) {
    const std::string name = path.filename();
    int number = 0;
    std::error_code missing;
    if (std::from_chars(name.data(), name.data() + name.size(), number).ptr != name.data() + name.size() ||
        name.empty() || !fs::equivalent(path.parent_path(), "/dev/fd", missing))
        return std::nullopt;
    return number;
}

} // namespace

File::File(int descriptor) : descriptor_(descriptor) { require(descriptor >= 0); }

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

File File::forReading(const fs::path& path) { return File(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)); }
File File::forWriting(const fs::path& path) { return File(::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY)); }
File File::duplicate(int descriptor) { return File(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0)); }

File File::create(const fs::path& path, bool isPrivate) {
    return File(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, isPrivate ? 0600 : 0666));
}

File::Status File::status() const {
    struct stat status {};
    require(::fstat(descriptor_, &status) == 0);
    return {S_ISDIR(status.st_mode), S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0,
            status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

std::size_t File::read(std::span<char> buffer) const {
    std::size_t size = 0;
    while (size < buffer.size()) {
        const ssize_t count = ::read(descriptor_, &buffer[size], buffer.size() - size);
        if (count == 0) break;
        require(count > 0 || errno == EINTR);
        if (count > 0) size += static_cast<std::size_t>(count);
    }
    return size;
}

bool File::awaitInput(std::chrono::milliseconds atMost) const {
    pollfd request{descriptor_, POLLIN, 0};
    return ::poll(&request, 1, static_cast<int>(atMost.count())) > 0;
}

void File::write(std::string_view bytes) const {
    const QuietWrites quiet;
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        require(count >= 0 || errno == EINTR);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void File::close() { require(::close(std::exchange(descriptor_, -1)) == 0 || errno == EINTR); }

Destination destinationOf(fs::path path) {
    // This fails on links that form a loop, so the walk below ends.
    static_cast<void>(fs::status(path));
    while (!descriptorNamedBy(path) && fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
    return {path, descriptorNamedBy(path)};
}

void replaceFile(const fs::path& replacement, const fs::path& target) {
    if (struct stat old{}, fresh{}; ::stat(target.c_str(), &old) == 0 && ::stat(replacement.c_str(), &fresh) == 0) {
        mode_t mode = old.st_mode & 0777U;
        // A program that takes the place of an empty file can be run by those who could read that.
        if ((fresh.st_mode & S_IXUSR) != 0 && (mode & S_IXUSR) == 0) mode |= (mode & 0444U) >> 2U;
        // Few users may change the owner, and some file systems have no modes.
        [[maybe_unused]] const bool owned = ::chown(replacement.c_str(), old.st_uid, old.st_gid) == 0 ||
                                            ::chown(replacement.c_str(), fresh.st_uid, old.st_gid) == 0;
        ::chmod(replacement.c_str(), mode);
    }
    fs::rename(replacement, target);
}

} // namespace agrt::platform
