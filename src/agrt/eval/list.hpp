#pragma once

#include <agrt/eval/arena.hpp>
#include <agrt/eval/value.hpp>

#include <cstring>

namespace agrt {

struct ListHead {
    /// The capacity of a list that lasts as long as the check, which no growing list has.
    static constexpr std::uint32_t lasting = 1;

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

    [[nodiscard]] bool isError() const { return bits == 0; }
    [[nodiscard]] std::uint32_t size() const { return isError() ? 0 : head().size; }
    [[nodiscard]] T* begin() const { return isError() ? nullptr : static_cast<T*>(head().items); }
    [[nodiscard]] T* end() const { return begin() + size(); }
    T& operator[](std::uint32_t index) const { return static_cast<T*>(head().items)[index]; }

    /// The new item is uninitialised.
    T& append(Arena& arena) {
        if (head().size >= head().capacity) grow(arena);
        return (*this)[head().size++];
    }

private:
    [[nodiscard]] ListHead& head() const { return *addressIn<ListHead>(bits); }

    void grow(Arena& arena) {
        constexpr std::uint32_t firstCapacity = 4;
        const ListHead old = head();
        const std::uint32_t capacity = old.size == 0 ? firstCapacity : 2 * old.size;
        auto* const grown = static_cast<ListHead*>(arena.allocate(sizeof(ListHead) + capacity * sizeof(T)));
        new (grown) ListHead{grown + 1, old.size, capacity};
        if (old.size != 0) std::memcpy(grown->items, old.items, old.size * sizeof(T));
        bits = wordFor(grown);
    }
};

/// An item of any list of storable values.
struct AnyValue {
    Word bits;
};

} // namespace agrt
