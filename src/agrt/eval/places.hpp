#pragma once

// What generated rules do alike to one value, an option and a list: find its place, and walk it.

#include <agrt/eval/list.hpp>
#include <agrt/names/records.hpp>

#include <span>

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

/// A node without attributes.
template <class Node>
Node nodeAt(Span span) {
    Node node{};
    node.span = span;
    return node;
}

inline std::span<Token> tokensIn(List<Token> list) { return {list.begin(), list.size()}; }
inline std::span<Token> tokensIn(Option<Token>& option) { return {&option.held, option.present.isTrue() ? 1U : 0U}; }

template <class T>
Bool hasLength(List<T> list, std::uint32_t length) {
    return list.isError() ? Bool{} : Bool::of(list.size() == length);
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
