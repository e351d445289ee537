#include <agrt/eval/arena.hpp>

#include <agrt/eval/limits.hpp>

#include <algorithm>

namespace agrt {

namespace {
constexpr std::size_t smallestChunk = 16384;
constexpr std::size_t largestUsualChunk = 2 * mebibyte;
} // namespace

void Arena::startChunk(std::size_t index, std::size_t bytes) {
    if (index == chunks_.size()) chunks_.emplace_back();
    Block& chunk = chunks_[index];
    if (!chunk || roomIn(chunk) < bytes) {
        const std::size_t size =
            std::max(bytes + 8, std::clamp(totalBytes_ / 8 * 32, smallestChunk, largestUsualChunk));
        totalBytes_ += size - roomIn(chunk);
        if (totalBytes_ > maxValueBytes)
            throw LimitExceeded{"names and lists need more than the limit of " +
                                std::to_string(maxValueBytes / mebibyte) + " MiB"};
        chunk = Block(static_cast<std::byte*>(allocateBlock(size)), {size});
    }
    useChunk(index);
    top_ = lowest_;
}

void Arena::useChunk(std::size_t index) {
    current_ = index;
    std::byte* const start = chunks_[index].get();
    end_ = start + roomIn(chunks_[index]);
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
