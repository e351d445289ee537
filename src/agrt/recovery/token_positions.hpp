#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace agrt {

/// A sorted set of indices of tokens. Mostly there is one, which takes no memory of its own.
class TokenPositions {
public:
    TokenPositions() = default;
    explicit TokenPositions(std::size_t only) : only_(only) {}

    [[nodiscard]] const std::size_t* begin() const { return many_.empty() ? &only_ : many_.data(); }
    [[nodiscard]] const std::size_t* end() const { return begin() + size(); }
    [[nodiscard]] std::size_t size() const { return many_.empty() ? std::size_t{only_ != none} : many_.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] bool contains(std::size_t at) const { return std::binary_search(begin(), end(), at); }

    void insert(std::size_t at) {
        if (empty()) return void(only_ = at);
        if (contains(at)) return;
        if (many_.empty()) many_.push_back(std::exchange(only_, none));
        many_.insert(std::ranges::upper_bound(many_, at), at);
    }
    void insert(const TokenPositions& others) {
        if (others.size() == 1) return insert(*others.begin());
        if (others.empty()) return;
        std::vector<std::size_t> both;
        std::set_union(begin(), end(), others.begin(), others.end(), std::back_inserter(both));
        many_ = std::move(both);
        only_ = none;
    }
    std::size_t takeFirst() {
        const std::size_t first = *begin();
        if (!many_.empty()) many_.erase(many_.begin());
        only_ = none;
        return first;
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    std::size_t only_ = none;
    std::vector<std::size_t> many_;
};

} // namespace agrt
