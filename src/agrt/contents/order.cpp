#include <agrt/contents/order.hpp>

#include <agrt/values/records.hpp>

#include <algorithm>

namespace agrt {

namespace {

std::strong_ordering compareKeys(const NameTable& texts, const SortInfo& sort, Word a, Word b) {
    using Kind = SortInfo::Kind;
    if (a == b) return std::strong_ordering::equal;
    if (a == noneWord || b == noneWord) return b <=> a;
    switch (sort.kind) {
    case Kind::integer: return compareInts(texts, {a}, {b});
    case Kind::text: return texts.view({a}) <=> texts.view({b});
    case Kind::scope: return recordOf(Scope{a}).begin <=> recordOf(Scope{b}).begin;
    case Kind::entry: {
        const auto rank = [&](const EntryRecord& entry) {
            return std::tuple(!entry.predeclared, entry.span.begin, texts.text(entry.name), entry.space);
        };
        return rank(recordOf(Entry{a})) <=> rank(recordOf(Entry{b}));
    }
    case Kind::option: return compareKeys(texts, *sort.element, a, b);
    case Kind::list:
    case Kind::tuple: {
        const List<Any> left{a};
        const List<Any> right{b};
        for (std::uint32_t i = 0; i < std::min(left.size(), right.size()); ++i)
            if (const auto order = compareKeys(texts, sort.ofItem(i), left[i].bits, right[i].bits); std::is_neq(order))
                return order;
        return left.size() <=> right.size();
    }
    default: return a <=> b;
    }
}

} // namespace

std::strong_ordering compareInts(const NameTable& texts, Int a, Int b) {
    if (a.isSmall() && b.isSmall()) return a.bits <=> b.bits;
    // A small one has no digits here, so it lies between the large ones of either sign.
    const std::string_view left = a.isSmall() ? "" : texts.view({a.bits});
    const std::string_view right = b.isSmall() ? "" : texts.view({b.bits});
    if (left.starts_with('-') != right.starts_with('-')) return right.starts_with('-') <=> left.starts_with('-');
    const auto magnitude = std::pair(left.size(), left) <=> std::pair(right.size(), right);
    return left.starts_with('-') ? 0 <=> magnitude : magnitude; // NOLINT(modernize-use-nullptr)
}

std::vector<Word> itemsInOrder(const NameTable& texts, const SortInfo& sort, Word word) {
    std::vector<Word> items;
    forEachItem(sort, word, [&](const SortInfo&, Word item) { items.push_back(item); });
    if (!sort.hasKeys()) return items;
    const bool isMap = sort.kind == SortInfo::Kind::map;
    const SortInfo& key = isMap ? sort.element->ofItem(0) : *sort.element;
    std::ranges::stable_sort(
        items, [&](Word a, Word b) { return std::is_lt(compareKeys(texts, key, a, b)); },
        [&](Word item) { return isMap ? List<Any>{item}[0].bits : item; });
    return items;
}

} // namespace agrt
