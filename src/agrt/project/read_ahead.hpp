#pragma once

#include <agrt/project/reader.hpp>

#include <condition_variable>
#include <thread>

namespace agrt {

/// Reads and scans files on other threads, in the order in which they were named, a little before they are checked.
class ReadAhead {
public:
    /// One thread for each reader. The files' texts must not change while this lasts.
    ReadAhead(std::span<KnownFile* const> files, std::span<const std::unique_ptr<Reader>> readers, int start);
    ReadAhead(const ReadAhead&) = delete;
    ~ReadAhead();

    /// Nothing if the caller must read it itself, which is also how it learns of a failure.
    std::optional<ScannedFile> take(const KnownFile& file);

private:
    struct Slot {
        enum class State { unwanted, wanted, reading, ready };
        State state = State::unwanted;
        std::optional<ScannedFile> scanned{};
    };

    void work(Reader& reader);

    std::span<KnownFile* const> files_;
    int start_;
    std::mutex mutex_;
    std::condition_variable hasRoom_;
    std::condition_variable isReady_;
    std::vector<Slot> slots_; ///< By the file's number.
    std::size_t next_ = 0;
    std::size_t bytesAhead_ = 0;
    std::vector<std::jthread> threads_;
};

} // namespace agrt
