#include <agrt/primitives/sets.hpp>

#include <agrt/contents/order.hpp>

namespace agrt::primitive {

namespace {

void reportKey(Check& c, Here here, std::uint32_t fault) {
    if (fault == Keys::holdsLooseType)
        c.reporter.ruleFailed(here.span(), "a key holds a type variable, or a structural type with a lazy part");
}

Set gatherItems(Check& c, Here here, const SortInfo& item, bool isMap, List<Any> items) {
    std::uint32_t fault = 0;
    const Set set = c.keys.makeSet(c.scratch, item, isMap, items, fault);
    reportKey(c, here, fault);
    return set;
}

Option<Any> findItem(Check& c, Here here, const SortInfo& sort, Set set, Any key) {
    if (set.isError()) return {};
    const std::uint32_t number = c.keys.find(sort, key.bits);
    reportKey(c, here, number);
    return {number >= Keys::holdsLooseType ? 0 : set.find(number)};
}

} // namespace

Set setOf(Check& c, Here here, const SortInfo* list, List<Any> items) {
    return gatherItems(c, here, *list->element, false, items);
}

Set mapOf(Check& c, Here here, const SortInfo* list, List<Any> pairs) {
    return gatherItems(c, here, *list->element, true, pairs);
}

Bool hasKey(Check& c, Here here, const SortInfo* sort, Set set, Any key) {
    return findItem(c, here, *sort, set, key).isSome();
}

Option<Any> valueAt(Check& c, Here here, const SortInfo* sort, Set map, Any key) {
    const Option<Any> pair = findItem(c, here, *sort, map, key);
    return pair.isSome().isTrue() ? Option<Any>::some(List<Any>{pair.bits}[1]) : pair;
}

List<Any> itemsOf(Check& c, const SortInfo* sort, Set set) {
    if (set.size() == 0) return set.isError() ? List<Any>{} : List<Any>::empty();
    const auto items = List<Any>::withRoom(c.scratch, set.size(), set.size());
    std::ranges::copy(itemsInOrder(c.texts, *sort, set.bits), items.begin());
    return items;
}

} // namespace agrt::primitive
