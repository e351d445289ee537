#include "ag/resolve/sort_algebra.hpp"

namespace ag::sorts {
namespace {

const Sort& withoutOption(const Sort& sort) { return sort.kind == Kind::option ? sort.element() : sort; }

bool tokenConvertsTo(const Sort& sort) { return sort.kind == Kind::node || sort.kind == Kind::entry; }

} // namespace

Sort listOf(Sort element) { return isBroken(element) ? broken : Sort{Kind::list, absent, {std::move(element)}}; }

Sort optionOf(Sort element) {
    if (isBroken(element) || element.kind == Kind::option) return element;
    return {Kind::option, absent, {std::move(element)}};
}

bool isBroken(const Sort& sort) { return sort.kind == broken.kind && sort.index == broken.index; }

bool isOpen(const Sort& sort) { return sort.kind == open.kind && sort.index == open.index; }

bool isContainer(const Sort& sort) { return !sort.inner.empty(); }

const Sort& core(const Sort& sort) { return isContainer(sort) ? core(sort.element()) : sort; }

Sort withCore(const Sort& sort, const Sort& replacement) {
    if (!isContainer(sort)) return replacement;
    Sort element = withCore(sort.element(), replacement);
    return sort.kind == Kind::list ? listOf(std::move(element)) : optionOf(std::move(element));
}

bool holdsOccurrence(const Sort& sort) { return core(sort).kind == Kind::node || core(sort).kind == Kind::token; }

bool same(const Sort& a, const Sort& b) {
    if (a.kind != b.kind) return false;
    if (isContainer(a)) return same(a.element(), b.element());
    return a.kind == Kind::entry || a.kind == Kind::node || a.index == b.index;
}

bool convertible(const Sort& from, const Sort& to) {
    if (isBroken(from) || isBroken(to) || isOpen(from) || same(from, to)) return true;
    if (to.kind == Kind::option) return convertible(withoutOption(from), to.element());
    if (to.kind == Kind::list) return from.kind == Kind::list && convertible(from.element(), to.element());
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
    if (a.kind == Kind::list && b.kind == Kind::list) {
        const auto element = common(a.element(), b.element());
        return element ? std::optional(listOf(*element)) : std::nullopt;
    }
    if (same(a, b)) return a.index == b.index ? a : Sort{a.kind};
    if (a.kind == Kind::token && tokenConvertsTo(b)) return Sort{b.kind};
    if (b.kind == Kind::token && tokenConvertsTo(a)) return Sort{a.kind};
    return std::nullopt;
}

std::string spell(const Sort& sort, const Spec& spec) {
    if (sort.kind == Kind::list) return "[" + spell(sort.element(), spec) + "]";
    if (sort.kind == Kind::option) return spell(sort.element(), spec) + "?";
    if (sort.kind == Kind::enumeration) return spec.enums[sort.index].name;
    for (const auto& [name, kind] : names)
        if (kind == sort.kind) return std::string(name);
    return "_";
}

} // namespace ag::sorts
