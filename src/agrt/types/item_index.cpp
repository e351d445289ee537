#include <agrt/types/item_index.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

namespace agrt {

/// Where each word first stands.
struct ItemIndex::Places : boost::unordered_flat_map<Word, std::uint32_t> {};

ItemIndex::ItemIndex() = default;
ItemIndex::~ItemIndex() = default;

bool ItemIndex::holds(List<Word> list, Word wanted) {
    // Making an index costs about as much as this many searches without one.
    constexpr std::uint32_t searchesBeforeIndex = 32;
    if (list.begin() != items_) {
        items_ = list.begin();
        searches_ = indexed_ = 0;
    }
    if (indexed_ == 0 && ++searches_ < searchesBeforeIndex) return std::ranges::find(list, wanted) != list.end();
    if (indexed_ == 0) places_ = std::make_unique<Places>();
    for (; indexed_ < list.size(); ++indexed_) places_->emplace(list[indexed_], indexed_);
    const auto found = places_->find(wanted);
    return found != places_->end() && found->second < list.size();
}

} // namespace agrt
