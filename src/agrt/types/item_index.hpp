#pragma once

#include <agrt/values/list.hpp>

#include <memory>

namespace agrt {

/// Finds words in long lists that last as long as the check. A rule that asks `contains(seen, x)` before each
/// `seen + [x]` would otherwise take quadratic time.
class ItemIndex {
public:
    /// A shorter list is searched in order.
    static constexpr std::uint32_t leastItems = 64;

    ItemIndex();
    ~ItemIndex();

    /// The items must never change or move. Lists that start at one address share an index.
    bool holds(List<Word> list, Word wanted);

private:
    struct Places;
    std::unique_ptr<Places> places_;
    const Word* items_ = nullptr; ///< Of the list that was searched last,
    std::uint32_t searches_ = 0;  ///< how often in a row,
    std::uint32_t indexed_ = 0;   ///< and how many of its items are in `places_`.
};

} // namespace agrt
