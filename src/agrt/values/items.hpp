// Walks over what a list, tuple, set, map or option holds. A tuple is stored as a list of its fields.
#pragma once

#include <agrt/values/language.hpp>
#include <agrt/values/set.hpp>

namespace agrt {

/// Whether the word points to items or, for an option, is one.
inline bool hasItems(const SortInfo& sort, Word word) {
    return sort.element != nullptr && word != 0 && word != noneWord;
}

/// What a collected attribute starts with.
inline Word nothingCollected(const SortInfo& sort) {
    if (sort.element != nullptr) return sort.hasKeys() ? Set::empty().bits : List<Any>::empty().bits;
    return sort.kind == SortInfo::Kind::integer ? Int::of(0).bits : no.bits;
}

/// Visits the sort and the word of each. The order in a set means nothing, but is the same in equal sets.
template <class Visit>
void forEachItem(const SortInfo& sort, Word word, const Visit& visit) {
    if (!hasItems(sort, word)) return;
    if (sort.kind == SortInfo::Kind::option) return visit(*sort.element, word);
    if (sort.hasKeys()) return Set{word}.forEach([&](Word item) { visit(*sort.element, item); });
    for (std::size_t i = 0; const Any item : List<Any>{word}) visit(sort.ofItem(i++), item.bits);
}

/// Whether two values that have items have the same shape, and `agree` holds of each sort and pair of items.
template <class Agree>
bool itemsAgree(const SortInfo& sort, Word a, Word b, const Agree& agree) {
    if (sort.kind == SortInfo::Kind::option) return agree(*sort.element, a, b);
    if (sort.hasKeys()) return Set{a}.matches({b}, [&](Word x, Word y) { return agree(*sort.element, x, y); });
    const List<Any> left{a};
    const List<Any> right{b};
    if (left.size() != right.size()) return false;
    for (std::uint32_t i = 0; i < left.size(); ++i)
        if (!agree(sort.ofItem(i), left[i].bits, right[i].bits)) return false;
    return true;
}

} // namespace agrt
