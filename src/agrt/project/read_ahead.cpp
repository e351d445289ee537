#include <agrt/project/read_ahead.hpp>

namespace agrt {

namespace {

/// Readers wait when this much text is ready, and until half of it has been taken, so that they are seldom woken.
constexpr std::size_t maxBytesAhead = 2 * mebibyte;

} // namespace

ReadAhead::ReadAhead(std::span<KnownFile* const> files, std::span<const std::unique_ptr<Reader>> readers, int start)
    : files_(files), start_(start) {
    if (readers.empty()) return;
    for (const KnownFile* file : files) {
        slots_.resize(std::max(slots_.size(), file->number + 1));
        slots_[file->number].state = Slot::State::wanted;
    }
    try {
        for (const auto& reader : readers) threads_.emplace_back([this, &reader] { work(*reader); });
    } catch (const std::system_error&) {
        // The threads that there are do all the work.
    }
}

ReadAhead::~ReadAhead() {
    const std::lock_guard lock(mutex_);
    next_ = files_.size();
    bytesAhead_ = 0;
    hasRoom_.notify_all();
}

void ReadAhead::work(Reader& reader) {
    std::unique_lock lock(mutex_);
    while (true) {
        if (bytesAhead_ > maxBytesAhead)
            hasRoom_.wait(lock, [&] { return bytesAhead_ <= maxBytesAhead / 2 || next_ == files_.size(); });
        if (next_ == files_.size()) return;
        const KnownFile& file = *files_[next_++];
        Slot& slot = slots_[file.number];
        if (slot.state != Slot::State::wanted) continue;
        slot.state = Slot::State::reading;
        lock.unlock();
        std::optional<ScannedFile> scanned;
        try {
            scanned = reader.read(file, start_);
        } catch (...) {
            // The thread that checks meets the same failure in its turn.
        }
        lock.lock();
        bytesAhead_ += scanned ? scanned->source.text().size() : 0;
        slot = {Slot::State::ready, std::move(scanned)};
        isReady_.notify_one();
    }
}

std::optional<ScannedFile> ReadAhead::take(const KnownFile& file) {
    if (file.number >= slots_.size()) return std::nullopt;
    std::unique_lock lock(mutex_);
    Slot& slot = slots_[file.number];
    isReady_.wait(lock, [&] { return slot.state != Slot::State::reading; });
    std::optional<ScannedFile> scanned = std::exchange(slot, {}).scanned;
    bytesAhead_ -= scanned ? scanned->source.text().size() : 0;
    if (bytesAhead_ <= maxBytesAhead / 2) hasRoom_.notify_all();
    return scanned;
}

} // namespace agrt
