#pragma once

// Where `at X` points, and how `for` walks an option.

#include <agrt/eval/list.hpp>
#include <agrt/names/records.hpp>

namespace agrt {

template <class T>
concept Spanned = std::same_as<decltype(T::span), Span>;

template <Spanned T>
Span placeOf(const T& occurrence, Span) {
    return occurrence.span;
}

inline Span placeOf(Entry entry, Span fallback) {
    return entry.isError() || recordOf(entry).predeclared ? fallback : recordOf(entry).span;
}

template <class T>
Span placeOf(const Option<T>& option, Span fallback) {
    return option.isSome().isTrue() ? placeOf(option.value(), fallback) : fallback;
}

template <Spanned T>
Span placeOf(List<T> list, Span fallback) {
    return list.size() == 0 ? fallback : Span{list[0].span.begin, list[list.size() - 1].span.end};
}

template <class T>
std::uint32_t countOf(List<T> list) {
    return list.size();
}
template <class T>
std::uint32_t countOf(const Option<T>& option) {
    return option.isSome().isTrue() ? 1 : 0;
}
template <class T>
const T& itemOf(List<T> list, std::uint32_t index) {
    return list[index];
}
template <class T>
decltype(auto) itemOf(const Option<T>& option, std::uint32_t) {
    return option.value();
}

} // namespace agrt
