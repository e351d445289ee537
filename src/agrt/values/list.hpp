#pragma once

#include <agrt/values/arena.hpp>
#include <agrt/values/value.hpp>

#include <cstring>

namespace agrt {

struct ListHead {
    /// The capacity of a list that lasts as long as the check, which no growing list has.
    static constexpr std::uint32_t lasting = ~0U;

    void* items;
    std::uint32_t size;
    std::uint32_t capacity;
};

inline constexpr ListHead emptyList{nullptr, 0, 0};

/// A list in an Arena. Only the code that builds one appends to it; after that it is shared freely.
template <class T>
struct List {
    Word bits;

    static List empty() { return {wordFor(&emptyList)}; }
    /// Shares the items rather than copying them.
    static List view(Arena& arena, const T* items, std::uint32_t size) {
        return {wordFor(new (arena.allocate(sizeof(ListHead))) ListHead{const_cast<T*>(items), size, 0})};
    }

    [[nodiscard]] bool isError() const { return isErrorWord(bits); }
    [[nodiscard]] std::uint32_t size() const { return isError() ? 0 : head().size; }
    [[nodiscard]] T* begin() const { return isError() ? nullptr : static_cast<T*>(head().items); }
    [[nodiscard]] T* end() const { return begin() + size(); }
    T& operator[](std::uint32_t index) const { return static_cast<T*>(head().items)[index]; }

    /// The new item is uninitialised.
    T& append(Arena& arena) {
        if (head().size >= head().capacity)
            *this = head().size == 0 ? withRoom(arena, 0, firstCapacity) : grown(arena, *this);
        return (*this)[head().size++];
    }

    /// The items are uninitialised.
    static List withRoom(Arena& arena, std::uint32_t size, std::uint32_t capacity) {
        auto* const head = static_cast<ListHead*>(arena.allocate(sizeof(ListHead) + capacity * sizeof(T)));
        return {wordFor(new (head) ListHead{head + 1, size, capacity})};
    }

private:
    static constexpr std::uint32_t firstCapacity = 4;

    [[nodiscard]] ListHead& head() const { return *addressIn<ListHead>(bits); }

    [[nodiscard, gnu::noinline]] static List grown(Arena& arena, List old) {
        const List larger = withRoom(arena, old.size(), 2 * old.size());
        std::memcpy(larger.begin(), old.begin(), old.size() * sizeof(T));
        return larger;
    }
};

} // namespace agrt
