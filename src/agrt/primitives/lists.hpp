#pragma once

#include <agrt/contents/order.hpp>
#include <agrt/primitives/logic.hpp>

#include <algorithm>

namespace agrt::primitive {

inline List<Any> noItems() { return List<Any>::empty(); }
inline List<Any> withRoom(Check& c, std::uint32_t count) { return List<Any>::withRoom(c.scratch, 0, count); }

/// Only for a list that is still being built.
inline List<Any> append(Check& c, List<Any> list, Any item) {
    if (!list.isError()) list.append(c.scratch) = item;
    return list;
}

// For loops. The error value has no items.
inline Word lengthOf(List<Any> list) { return list.size(); }
inline Word countOf(Option<Any> option) { return option.isSome().isTrue() ? 1 : 0; }
inline Word fewer(Word a, Word b) { return std::min(a, b); }
inline Any itemAt(List<Any> list, std::uint32_t index) { return list[index]; }

inline Bool hasLength(List<Any> list, std::uint32_t length) {
    return list.isError() ? Bool{} : Bool::of(list.size() == length);
}

/// The same value, with its lists in storage that lasts as long as the check.
inline Any keep(Check& c, const SortInfo* sort, Any value) { return c.types.keep(*sort, value.bits); }

inline Int len(List<Any> list) { return list.isError() ? Int{} : Int::of(list.size()); }

inline Any item(Check& c, Here here, List<Any> list, Int index) {
    if (list.isError() || index.isError()) return {};
    if (index.value() >= 0 && index.value() < list.size()) return list[static_cast<std::uint32_t>(index.value())];
    c.reporter.ruleFailed(here.span(), "an index is out of range");
    return {};
}

inline Option<Any> first(List<Any> list) {
    if (list.isError()) return {};
    return list.size() == 0 ? Option<Any>::none() : Option<Any>::some(list[0]);
}

inline Option<Any> last(List<Any> list) {
    if (list.isError()) return {};
    return list.size() == 0 ? Option<Any>::none() : Option<Any>::some(list[list.size() - 1]);
}

inline List<Any> rest(Check& c, List<Any> list) {
    return list.size() == 0 ? list : LastingValues::slice(c.scratch, list, 1, list.size() - 1);
}

/// The places of a slice of so many items. A negative place counts from the end, and one past an end is that end.
inline Span placesBetween(Check& c, Int from, Int to, std::uint32_t size) {
    const auto place = [&](Int given) {
        const bool isNegative = std::is_lt(compareInts(c.texts, given, Int::of(0)));
        if (!given.isSmall()) return isNegative ? 0 : size;
        return static_cast<std::uint32_t>(std::clamp<std::int64_t>(given.value() + (isNegative ? size : 0), 0, size));
    };
    return {place(from), std::max(place(from), place(to))};
}

inline List<Any> slice(Check& c, List<Any> list, Int from, Int to) {
    if (list.isError() || from.isError() || to.isError()) return {};
    const Span places = placesBetween(c, from, to, list.size());
    return LastingValues::slice(c.scratch, list, places.begin, places.size());
}

inline List<Any> join(Check& c, const SortInfo* list, List<Any> front, List<Any> back) {
    return c.types.lasting.join(c.scratch, *list->element, front, back);
}

inline List<Any> joinKept(Check& c, const SortInfo* list, List<Any> front, List<Any> back) {
    return c.types.lasting.joinKept(c.scratch, *list, front, back);
}

inline Any fieldAt(List<Any> tuple, Int index) {
    return tuple.isError() ? Any{} : tuple[static_cast<std::uint32_t>(index.value())];
}

inline Bool contains(Check& c, const SortInfo* sort, List<Any> list, Any wanted) {
    if (sort->element == nullptr && sort->kind != SortInfo::Kind::type && list.size() >= ItemIndex::leastItems)
        return c.types.lasting.holds(list, wanted);
    Bool found = list.isError() ? Bool{} : no;
    for (const Any each : list) found = either(found, equal(c, sort, each, wanted));
    return found;
}

inline Bool all(List<Bool> list) {
    Bool result = list.isError() ? Bool{} : yes;
    for (const Bool each : list) result = both(result, each);
    return result;
}

inline Bool any(List<Bool> list) {
    Bool result = list.isError() ? Bool{} : no;
    for (const Bool each : list) result = either(result, each);
    return result;
}

} // namespace agrt::primitive
