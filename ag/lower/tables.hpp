#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ag::lower {

/// Owns what the runtime's tables point to. In a compiled checker, the same data are constants.
class Tables {
public:
    template <class T>
    T* keep(T value) {
        const auto kept = std::make_shared<T>(std::move(value));
        owned_.push_back(kept);
        return kept.get();
    }

    template <class T>
    std::span<const T> keepAll(std::vector<T> items) {
        return items.empty() ? std::span<const T>() : *keep(std::move(items));
    }

    /// One row for each item.
    template <class Items, class RowOf>
    auto keepRows(const Items& items, const RowOf& rowOf) {
        std::vector<std::remove_cvref_t<decltype(rowOf(*std::begin(items)))>> rows;
        for (const auto& item : items) rows.push_back(rowOf(item));
        return keepAll(std::move(rows));
    }

    /// A NUL follows it.
    std::string_view keepText(std::string text) { return *keep(std::move(text)); }

private:
    std::vector<std::shared_ptr<void>> owned_;
};

} // namespace ag::lower
