#include "ag/resolve/sort_algebra.hpp"

#include <algorithm>

namespace ag::sorts {
namespace {

const Sort& withoutOption(const Sort& sort) { return sort.kind == Kind::option ? sort.element() : sort; }

bool tokenConvertsTo(const Sort& sort) { return sort.kind == Kind::node || sort.kind == Kind::entry; }

/// `{}`, which may also be a map.
bool isOpenSet(const Sort& sort) { return sort.kind == Kind::set && isOpen(sort.element()); }

/// Fields without names go with any names.
bool haveOneShape(const Sort& a, const Sort& b) {
    return a.kind == b.kind && !a.inner.empty() && a.inner.size() == b.inner.size() &&
           (a.fields.empty() || b.fields.empty() || a.fields == b.fields);
}

std::string spellFields(const Sort& tuple, const Spec& spec, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < tuple.inner.size(); ++i) {
        if (i != 0) text += separator;
        text += (tuple.fields.empty() ? "" : tuple.fields[i] + ": ") + spell(tuple.inner[i], spec);
    }
    return text;
}

} // namespace

Sort listOf(Sort element) { return isBroken(element) ? broken : Sort{Kind::list, absent, {std::move(element)}}; }

Sort optionOf(Sort element) {
    if (isBroken(element) || element.kind == Kind::option) return element;
    return {Kind::option, absent, {std::move(element)}};
}

Sort holding(Kind kind, std::vector<Sort> inner) {
    return std::ranges::any_of(inner, isBroken) ? broken : Sort{kind, absent, std::move(inner)};
}

bool hasKeys(const Sort& sort) { return sort.kind == Kind::set || sort.kind == Kind::map; }

const Sort& keyOf(const Sort& sort) { return sort.kind == Kind::map ? sort.element().element() : sort.element(); }

bool holdsOpen(const Sort& sort) { return isOpen(sort) || std::ranges::any_of(sort.inner, holdsOpen); }

Sort settled(Sort sort) {
    for (Sort& inner : sort.inner) inner = settled(std::move(inner));
    return isOpen(sort) ? type : sort;
}

bool isBroken(const Sort& sort) { return sort.kind == broken.kind && sort.index == broken.index; }

bool isOpen(const Sort& sort) { return sort.kind == open.kind && sort.index == open.index; }

bool isContainer(const Sort& sort) { return sort.kind == Kind::list || sort.kind == Kind::option; }

const Sort& core(const Sort& sort) { return isContainer(sort) ? core(sort.element()) : sort; }

Sort withCore(const Sort& sort, const Sort& replacement) {
    if (!isContainer(sort)) return replacement;
    Sort element = withCore(sort.element(), replacement);
    return sort.kind == Kind::list ? listOf(std::move(element)) : optionOf(std::move(element));
}

bool holdsOccurrence(const Sort& sort) { return core(sort).kind == Kind::node || core(sort).kind == Kind::token; }

bool same(const Sort& a, const Sort& b) {
    if (a.kind != b.kind) return false;
    if (!a.inner.empty()) return a.fields == b.fields && std::ranges::equal(a.inner, b.inner, same);
    return a.kind == Kind::entry || a.kind == Kind::node || a.index == b.index;
}

bool convertible(const Sort& from, const Sort& to) {
    if (isBroken(from) || isBroken(to) || isOpen(from) || same(from, to)) return true;
    if (to.kind == Kind::option) return convertible(withoutOption(from), to.element());
    if (isOpenSet(from)) return hasKeys(to);
    if (haveOneShape(from, to)) return std::ranges::equal(from.inner, to.inner, convertible);
    return from.kind == Kind::token && tokenConvertsTo(to);
}

std::optional<Sort> common(const Sort& a, const Sort& b) {
    if (isBroken(a) || isBroken(b)) return broken;
    if (isOpen(a)) return b;
    if (isOpen(b)) return a;
    if (a.kind == Kind::option || b.kind == Kind::option) {
        const auto element = common(withoutOption(a), withoutOption(b));
        return element ? std::optional(optionOf(*element)) : std::nullopt;
    }
    if (hasKeys(a) && hasKeys(b) && (isOpenSet(a) || isOpenSet(b))) return isOpenSet(a) ? b : a;
    if (haveOneShape(a, b)) {
        Sort both = a.fields.empty() ? b : a;
        for (std::size_t i = 0; i < both.inner.size(); ++i) {
            const auto inner = common(a.inner[i], b.inner[i]);
            if (!inner) return std::nullopt;
            both.inner[i] = *inner;
        }
        return both;
    }
    if (same(a, b)) return a.index == b.index ? a : Sort{a.kind};
    if (a.kind == Kind::token && tokenConvertsTo(b)) return Sort{b.kind};
    if (b.kind == Kind::token && tokenConvertsTo(a)) return Sort{a.kind};
    return std::nullopt;
}

std::string spell(const Sort& sort, const Spec& spec) {
    if (sort.kind == Kind::list) return "[" + spell(sort.element(), spec) + "]";
    if (sort.kind == Kind::option) return spell(sort.element(), spec) + "?";
    if (sort.kind == Kind::tuple) return "(" + spellFields(sort, spec, ", ") + ")";
    if (sort.kind == Kind::set) return "{" + spell(sort.element(), spec) + "}";
    if (sort.kind == Kind::map) return "{" + spellFields(sort.element(), spec, ": ") + "}";
    if (same(sort, pattern)) return "a pattern between slashes";
    if (sort.kind == Kind::enumeration) return spec.enums[sort.index].name;
    for (const auto& [name, kind] : names)
        if (kind == sort.kind) return std::string(name);
    return "_";
}

} // namespace ag::sorts
