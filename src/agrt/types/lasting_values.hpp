#pragma once

#include <agrt/types/item_index.hpp>
#include <agrt/values/items.hpp>

namespace agrt {

/// Holds the lists, tuples and sets that last as long as the check, and lets lists share their items.
///
/// A long list that `join` makes is a slice of a buffer with room at both ends. Adding to a slice that reaches the
/// last used word only uses more words, which no other slice can see: `[a b]` stays as it was beside `[a b c]`.
class LastingValues {
public:
    explicit LastingValues(std::size_t maxBytes) : arena_(maxBytes) {}

    /// The same value, all in lasting storage. What is there already is not copied.
    Word keep(const SortInfo& sort, Word word) { return hasItems(sort, word) ? keepItems(sort, word) : word; }
    /// The same, and a list is marked as ListHead::lasting, so it is not taken for a step in the growth of another.
    Word keepFinished(const SortInfo& sort, Word word);

    List<Any> join(Arena& scratch, const SortInfo& element, List<Any> front, List<Any> back);
    /// Joins two lists of the sort, and keeps the result.
    List<Any> joinKept(Arena& scratch, const SortInfo& sort, List<Any> front, List<Any> back);
    static List<Any> slice(Arena& scratch, List<Any> list, std::uint32_t from, std::uint32_t size);
    /// `contains`, for a long list whose equal items are the same word.
    Bool holds(List<Any> list, Any wanted);

private:
    Word keepItems(const SortInfo& sort, Word word);
    Set keepSet(const SortInfo& element, Set set);

    Arena arena_;
    ItemIndex index_;
};

} // namespace agrt
