#include <agrt/primitives/sets.hpp>

#include <agrt/contents/order.hpp>

#include <boost/container/small_vector.hpp>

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

List<Any> repeats(Check& c, Here here, const SortInfo* list, List<Any> keys) {
    if (keys.size() < 2) return keys.isError() ? keys : List<Any>::empty();
    struct Slot {
        std::uint32_t number = Keys::unknown;
        std::uint32_t place = 0;
    };
    const int bits = std::bit_width(2 * std::size_t{keys.size()});
    boost::container::small_vector<Slot, 128> firsts(std::size_t{1} << bits);
    auto pairs = List<Any>::empty();
    for (std::uint32_t place = 0; place < keys.size(); ++place) {
        const std::uint32_t number = c.keys.add(*list->element, keys[place].bits);
        reportKey(c, here, number);
        if (number >= Keys::holdsLooseType) continue;
        std::size_t slot = number * 0x9e3779b97f4a7c15 >> (64 - bits);
        while (firsts[slot].number != Keys::unknown && firsts[slot].number != number)
            slot = (slot + 1) & (firsts.size() - 1);
        if (firsts[slot].number == Keys::unknown) {
            firsts[slot] = {number, place};
            continue;
        }
        const auto pair = List<Int>::withRoom(c.scratch, 2, 2);
        pair[0] = Int::of(place);
        pair[1] = Int::of(firsts[slot].place);
        pairs.append(c.scratch) = pair.bits;
    }
    return pairs;
}

} // namespace agrt::primitive
