#pragma once

#include <agrt/check/check.hpp>
#include <agrt/types/comparison.hpp>

namespace agrt::primitive {

using agrt::andThen, agrt::both, agrt::either, agrt::negation, agrt::orElse;

/// For a sort whose equal values are the same word.
inline Bool same(Any a, Any b) { return sameWord(a.bits, b.bits); }
inline Bool sameType(Check& c, Type a, Type b) { return c.inference.equal(a, b); }

/// Most lists are short and flat, so the first level is worth a loop that the compiler can fit to the sort.
inline Bool equalItems(Check& c, const SortInfo& element, List<Any> a, List<Any> b) {
    if (a.isError() || b.isError()) return {};
    if (a.size() != b.size()) return no;
    Bool result = yes;
    for (std::uint32_t i = 0; i < a.size() && !result.isFalse(); ++i)
        result = andThen(result, element.kind == SortInfo::Kind::type ? sameType(c, a[i], b[i]) : same(a[i], b[i]));
    return result;
}

inline Bool equal(Check& c, const SortInfo* sort, Any a, Any b) {
    if (sort->kind == SortInfo::Kind::option) {
        if (a.bits == noneWord || b.bits == noneWord) return same(a, b);
        sort = sort->element;
    }
    if (sort->kind == SortInfo::Kind::type) return sameType(c, a, b);
    if (sort->element == nullptr) return same(a, b);
    if (sort->kind == SortInfo::Kind::list && sort->element->element == nullptr)
        return equalItems(c, *sort->element, a, b);
    return Comparison(c.inference, Comparison::Variables::compare).values(*sort, a.bits, b.bits);
}

/// For counts and indices, among which 0 is no error.
inline Bool sameNumber(Word a, Word b) { return Bool::of(a == b); }
inline Bool isBelow(Word a, Word b) { return Bool::of(a < b); }
inline Bool isError(Any value) { return Bool::of(value.bits == 0); }
inline Bool isSome(Option<Any> option) { return option.isSome(); }

} // namespace agrt::primitive
