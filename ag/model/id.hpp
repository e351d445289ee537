#pragma once

#include "ag/model/sort.hpp"

#include <compare>
#include <deque>

namespace ag {

/// The number of a T, which cannot be taken for that of anything else.
template <class T>
struct Id {
    int index = absent;

    explicit operator bool() const { return index != absent; }
    friend auto operator<=>(Id, Id) = default;
};

/// Items that are reached by their ids. They never move.
template <class T>
class Numbered {
public:
    Id<T> add(T item) {
        items_.push_back(std::move(item));
        return {size() - 1};
    }

    void removeLast() { items_.pop_back(); }

    T& operator[](Id<T> id) { return items_[id.index]; }
    const T& operator[](Id<T> id) const { return items_[id.index]; }

    [[nodiscard]] int size() const { return static_cast<int>(items_.size()); }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }

private:
    std::deque<T> items_;
};

} // namespace ag
