#include <agrt/values/arena.hpp>

#include <agrt/values/limits.hpp>

#include <algorithm>

namespace agrt {

namespace {
constexpr std::size_t smallestChunk = 16384;
constexpr std::size_t maxUsualChunk = 2 * mebibyte;

void unpoison([[maybe_unused]] const Block& chunk) {
    AGRT_UNPOISON(chunk.get(), chunk.get() + chunk.get_deleter().size);
}

} // namespace

Arena::~Arena() {
    for (const Block& chunk : chunks_) unpoison(chunk);
}

void Arena::startChunk(std::size_t index, std::size_t bytes) {
    if (index == chunks_.size()) chunks_.emplace_back();
    Block& chunk = chunks_[index];
    if (!chunk || roomIn(chunk) < bytes) {
        const std::size_t size = std::max(bytes + 8, std::clamp(totalBytes_ / 8 * 32, smallestChunk, maxUsualChunk));
        totalBytes_ += size - roomIn(chunk);
        if (totalBytes_ > maxBytes_)
            throw LimitExceeded{"names and lists need more than the limit of " + std::to_string(maxBytes_ / mebibyte) +
                                " MiB"};
        unpoison(chunk);
        chunk = Block(static_cast<std::byte*>(allocateBlock(size)), {size});
        AGRT_POISON(chunk.get(), chunk.get() + size);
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
    while (!holdsMark() && current_ > protectedChunk_) {
        AGRT_POISON(lowest_, top_);
        useChunk(current_ - 1);
        top_ = end_;
    }
    std::byte* const kept = holdsMark() ? mark : lowest_;
    if (kept < top_) AGRT_POISON(kept, top_);
    top_ = kept;
}

void Arena::unprotect() {
    protectedChunk_ = 0;
    protectedTop_ = nullptr;
    useChunk(current_);
}

} // namespace agrt
