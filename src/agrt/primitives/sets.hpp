// Sets, and maps, whose items are pairs.
#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

inline Set noKeys() { return Set::empty(); }
Set setOf(Check& c, Here here, const SortInfo* list, List<Any> items);
Set mapOf(Check& c, Here here, const SortInfo* list, List<Any> pairs);

inline Set unionOf(Check& c, Set a, Set b) { return Set::combine(c.scratch, Set::Operation::unite, a, b); }
inline Set intersectionOf(Check& c, Set a, Set b) { return Set::combine(c.scratch, Set::Operation::intersect, a, b); }
inline Set differenceOf(Check& c, Set a, Set b) { return Set::combine(c.scratch, Set::Operation::subtract, a, b); }

inline Int keyCount(Set set) { return set.isError() ? Int{} : Int::of(set.size()); }
Bool hasKey(Check& c, Here here, const SortInfo* sort, Set set, Any key);
Option<Any> valueAt(Check& c, Here here, const SortInfo* sort, Set map, Any key);
List<Any> itemsOf(Check& c, const SortInfo* sort, Set set);

/// A pair for each key that equals an earlier one: its place, and that of the first. Error values equal nothing.
List<Any> repeats(Check& c, Here here, const SortInfo* list, List<Any> keys);

} // namespace agrt::primitive
