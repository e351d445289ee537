#include <agrt/platform/mapped_file.hpp>

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace agrt::platform {

/// What the signal's handler knows of a mapping. It may take no lock.
struct MappedFile::Slot {
    std::atomic<bool> taken;
    std::atomic<char*> start;
    std::atomic<std::size_t> size;
    std::atomic<bool> lost;
};

namespace {

/// One for each file that is being checked. Further files are copied.
constexpr std::size_t maxMappedFiles = 256;
std::array<MappedFile::Slot, maxMappedFiles> slots;
struct sigaction earlierAction;

void onBusError(int signal, siginfo_t* info, void* /*context*/) {
    const auto* const address = static_cast<const char*>(info->si_addr);
    for (MappedFile::Slot& slot : slots) {
        char* const start = slot.start;
        if (start == nullptr || address < start || address >= start + slot.size) continue;
        slot.lost = true;
        if (::mmap(start, slot.size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) return;
    }
    ::sigaction(signal, &earlierAction, nullptr);
    ::raise(signal);
}

void handleBusErrors() {
    struct sigaction action {};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO;
    ::sigaction(SIGBUS, &action, &earlierAction);
}

#ifdef MAP_POPULATE
constexpr int allAtOnce = MAP_POPULATE;
#else
constexpr int allAtOnce = 0;
#endif

} // namespace

std::unique_ptr<MappedFile> MappedFile::of(const File& file) {
    static std::once_flag handled;
    std::call_once(handled, handleBusErrors);
    const File::Status status = file.status();
    for (Slot& slot : slots) {
        if (slot.taken.exchange(true)) continue;
        auto mapped = std::make_unique<MappedFile>(file, status, slot);
        return slot.start != nullptr ? std::move(mapped) : nullptr;
    }
    return nullptr;
}

MappedFile::MappedFile(const File& file, File::Status status, Slot& slot)
    : file_(File::duplicate(file.descriptor())), status_(status), slot_(slot) {
    void* const start = ::mmap(nullptr, status.size, PROT_READ, MAP_PRIVATE | allAtOnce, file.descriptor(), 0);
    slot.lost = false;
    slot.size = status.size;
    if (start != MAP_FAILED) slot.start = static_cast<char*>(start);
}

MappedFile::~MappedFile() {
    if (char* const start = slot_.start.exchange(nullptr)) ::munmap(start, status_.size);
    slot_.taken = false;
}

std::string_view MappedFile::bytes() const { return {slot_.start, status_.size}; }

bool MappedFile::changed() const { return slot_.lost || file_.status() != status_; }

} // namespace agrt::platform
