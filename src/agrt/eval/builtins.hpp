#pragma once

// The built-in functions of the spec language. The generator reads their signatures from these declarations.

#include <agrt/eval/evaluator.hpp>

namespace agrt::builtin {

/// Where a built-in function is called.
struct Site {
    Evaluator& evaluator;
    Span here;
};

Int add(Site site, Int a, Int b);
Int subtract(Site site, Int a, Int b);
Int multiply(Site site, Int a, Int b);
Int divide(Site site, Int a, Int b);
Int remainder(Site site, Int a, Int b);
Int negate(Site site, Int a);
inline Bool less(Site, Int a, Int b) { return a.isError() || b.isError() ? Bool{} : Bool::of(a.bits < b.bits); }
Option<Int> toInt(Site site, Text text);

template <class T>
Int len(Site, List<T> list) {
    return list.isError() ? Int{} : Int::of(list.size());
}

template <class T>
T item(Site site, List<T> list, Int index) {
    if (list.isError() || index.isError()) return T{};
    if (index.value() >= 0 && index.value() < list.size()) return list[static_cast<std::uint32_t>(index.value())];
    site.evaluator.reporter.ruleFailed(site.here, "an index is out of range");
    return T{};
}

template <ListLike T>
Option<ItemOf<T>> first(Site, T list) {
    if (list.isError()) return {};
    return list.size() == 0 ? Option<ItemOf<T>>::none() : Option<ItemOf<T>>::some(list[0]);
}

template <ListLike T>
Option<ItemOf<T>> last(Site, T list) {
    if (list.isError()) return {};
    return list.size() == 0 ? Option<ItemOf<T>>::none() : Option<ItemOf<T>>::some(list[list.size() - 1]);
}

template <class T>
List<T> rest(Site site, List<T> list) {
    return list.size() == 0 ? list : List<T>::view(site.evaluator.scratch, list.begin() + 1, list.size() - 1);
}

template <class T>
List<T> join(Site site, List<T> front, List<T> back) {
    if (front.isError() || back.isError()) return {};
    Arena& arena = site.evaluator.scratch;
    const std::uint32_t size = front.size() + back.size();
    auto* const items = static_cast<T*>(arena.allocate((size * sizeof(T) + 7) / 8 * 8));
    std::ranges::copy(back, std::ranges::copy(front, items).out);
    return List<T>::view(arena, items, size);
}

template <class T>
Bool contains(Site site, List<T> list, T wanted) {
    Bool found = list.isError() ? Bool{} : Bool::of(false);
    for (const T each : list) found = either(found, site.evaluator.equal(each, wanted));
    return found;
}

inline Bool all(Site, List<Bool> list) {
    Bool result = list.isError() ? Bool{} : Bool::of(true);
    for (const Bool each : list) result = both(result, each);
    return result;
}

inline Bool any(Site, List<Bool> list) {
    Bool result = list.isError() ? Bool{} : Bool::of(false);
    for (const Bool each : list) result = either(result, each);
    return result;
}

Int sum(Site site, List<Int> list);
inline Option<Type> byName(Site site, List<Type> types, Text name) { return site.evaluator.types.byName(types, name); }

/// The source of an occurrence in quotes, or "this" if it is too long to repeat.
Text quote(Site site, Text source);
inline constexpr std::uint32_t longestQuote = 40;
/// Enough of an occurrence to tell whether it can be quoted.
inline Span quotable(Span span) { return {span.begin, std::min(span.end, span.begin + longestQuote + 1)}; }
Text article(Site site, Text noun);

inline Type fresh(Site site) { return site.evaluator.inference.fresh(site.here.begin); }
inline Bool unify(Site site, Type a, Type b) { return site.evaluator.inference.unify(a, b); }
inline Type generalize(Site site, Type type) { return site.evaluator.inference.generalize(type, site.here); }
inline Type instantiate(Site site, Type type) { return site.evaluator.inference.instantiate(type, site.here.begin); }

// Only in checkers built for coverage and mutation; specs cannot call these.
Bool probe(Site site, Int number);
Bool mutant(Site site, Int number);

// Only in checkers built for explanations. Each tells the observer of a value, and gives it back.
template <Storable T>
T watch(Site site, Int point, T value, Entry entry = {}, Span phrase = {}) {
    if (Observer* const observer = site.evaluator.observer)
        observer->watch(site.evaluator.node, static_cast<int>(point.value()), value.bits, phrase, entry);
    return value;
}
template <Storable T, class Node>
T watchChild(Site site, Int point, T value, const Node& child) {
    return watch(site, point, value, {}, child.span);
}

} // namespace agrt::builtin
