#pragma once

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
    return list.size() == 0 ? list : List<Any>::view(c.scratch, list.begin() + 1, list.size() - 1);
}

inline List<Any> join(Check& c, List<Any> front, List<Any> back) {
    if (front.isError() || back.isError()) return {};
    const std::uint32_t size = front.size() + back.size();
    const auto joined = List<Any>::withRoom(c.scratch, size, size);
    std::ranges::copy(back, std::ranges::copy(front, joined.begin()).out);
    return joined;
}

inline Bool contains(Check& c, const SortInfo* sort, List<Any> list, Any wanted) {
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
