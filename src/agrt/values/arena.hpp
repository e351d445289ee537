#pragma once

#include <agrt/values/blocks.hpp>
#include <agrt/values/poison.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace agrt {

/// Storage for objects without destructors, given back in the reverse order of allocation or not at all.
class Arena {
public:
    using Mark = std::byte*;

    explicit Arena(std::size_t maxBytes) : maxBytes_(maxBytes) { startChunk(0, 0); }
    Arena(const Arena&) = delete;
    ~Arena();

    /// `bytes` is a multiple of 8.
    void* allocate(std::size_t bytes) {
        if (bytes > static_cast<std::size_t>(end_ - top_)) [[unlikely]]
            startChunk(current_ + 1, bytes);
        AGRT_UNPOISON(top_, top_ + bytes);
        top_ += bytes;
        return top_ - bytes;
    }

    template <class T>
    T* make() {
        static_assert(alignof(T) == 8);
        return new (allocate(sizeof(T))) T{};
    }

    [[nodiscard]] Mark mark() const { return top_; }

    /// Gives back what was allocated since the mark, unless it is protected.
    void release(Mark mark) {
        if (mark < lowest_ || top_ < mark) [[unlikely]]
            return releaseChunks(mark);
        AGRT_POISON(mark, top_);
        top_ = mark;
    }

    /// Keeps all that is allocated now until `unprotect`.
    void protect() {
        protectedChunk_ = current_;
        protectedTop_ = lowest_ = top_;
    }
    void unprotect();

private:
    /// The last word is spare, so that a mark at the end of one chunk is never the start of another.
    static std::size_t roomIn(const Block& chunk) { return chunk ? chunk.get_deleter().size - 8 : 0; }
    void startChunk(std::size_t index, std::size_t bytes);
    void useChunk(std::size_t index);
    void releaseChunks(Mark mark);

    std::byte* top_ = nullptr;
    std::byte* end_ = nullptr;
    std::byte* lowest_ = nullptr; ///< How far the current chunk may be released.
    std::vector<Block> chunks_;
    std::size_t current_ = 0;
    std::size_t totalBytes_ = 0;
    std::size_t maxBytes_;
    std::size_t protectedChunk_ = 0;
    std::byte* protectedTop_ = nullptr;
};

} // namespace agrt
