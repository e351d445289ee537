#include <agrt/eval/arena.hpp>

#include <agrt/eval/limits.hpp>

#include <algorithm>

namespace agrt {

namespace {
constexpr std::size_t smallestChunk = 16384;
constexpr std::size_t largestUsualChunk = 4 * mebibyte;
} // namespace

void Arena::startChunk(std::size_t index, std::size_t bytes) {
    if (index == chunks_.size()) chunks_.emplace_back();
    Chunk& chunk = chunks_[index];
    if (!chunk.bytes || chunk.size < bytes) {
        const std::size_t size = std::max(bytes, std::clamp(totalBytes_, smallestChunk, largestUsualChunk));
        totalBytes_ += size - chunk.size;
        if (totalBytes_ > maxValueBytes)
            throw LimitExceeded{"names and lists need more than the limit of " +
                                std::to_string(maxValueBytes / mebibyte) + " MiB"};
        // The spare byte keeps a mark at the end of one chunk from being the start of another.
        chunk = {std::make_unique_for_overwrite<std::byte[]>(size + 1), size}; // NOLINT(modernize-avoid-c-arrays)
    }
    useChunk(index);
    top_ = lowest_;
}

void Arena::useChunk(std::size_t index) {
    current_ = index;
    std::byte* const start = chunks_[index].bytes.get();
    end_ = start + chunks_[index].size;
    lowest_ = protectedTop_ != nullptr && protectedChunk_ == index ? protectedTop_ : start;
}

void Arena::releaseChunks(Mark mark) {
    const auto holdsMark = [&] { return lowest_ <= mark && mark <= end_; };
    while (!holdsMark() && current_ > protectedChunk_) useChunk(current_ - 1);
    top_ = holdsMark() ? mark : lowest_;
}

void Arena::unprotect() {
    protectedChunk_ = 0;
    protectedTop_ = nullptr;
    useChunk(current_);
}

} // namespace agrt
