#include <agrt/contents/keys.hpp>

#include <agrt/values/limits.hpp>

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

namespace agrt {

namespace {
/// With the table's spare room.
constexpr std::size_t bytesForEachKey = 64;
/// A list's number is that of its last item's number after the number of the rest. The empty one has this.
constexpr std::uint32_t emptyPrefix = 1;

/// Texts, small numbers and stored types are numbered already, so each has a range of this size, and needs no table.
constexpr std::uint32_t rangeSize = 1U << 29U;

std::uint32_t ownNumber(const SortInfo& sort, Word key) {
    if (key < rangeSize) return rangeSize + key;
    const Word number = key - Int::of(0).bits;
    if (number < rangeSize) return 2 * rangeSize + number;
    const bool isStored = sort.kind == SortInfo::Kind::type && offsetOf({key}) != 0 && offsetOf({key}) < rangeSize;
    return isStored ? 3 * rangeSize + offsetOf({key}) : Keys::unknown;
}
} // namespace

struct Keys::Table : boost::unordered_flat_map<std::pair<std::uint32_t, Word>, std::uint32_t> {};

Keys::Keys(const TypeTable& types, std::size_t maxBytes) : types_(types), maxKeys_(maxBytes / bytesForEachKey) {}
Keys::~Keys() = default;

std::uint32_t Keys::numberOf(std::uint32_t prefix, Word word, bool adds) {
    if (!table_) table_ = std::make_unique<Table>();
    if (const auto known = table_->find({prefix, word}); known != table_->end()) return known->second;
    if (!adds) return unknown;
    if (table_->size() == maxKeys_)
        throw LimitExceeded{"sets and maps have more than the limit of " + std::to_string(maxKeys_) + " keys"};
    const auto number = static_cast<std::uint32_t>(table_->size()) + emptyPrefix + 1;
    table_->emplace(std::pair(prefix, word), number);
    return number;
}

std::uint32_t Keys::numberOf(const SortInfo& sort, Word key, bool adds) {
    if (sort.kind == SortInfo::Kind::type) {
        key = types_.resolve({key}).bits;
        if ((key & indirectType) != 0) return holdsLooseType;
    }
    if (key == 0) return holdsError;
    if (!hasItems(sort, key)) {
        const std::uint32_t own = ownNumber(sort, key);
        return own != unknown ? own : numberOf(0, key, adds);
    }
    if (sort.kind == SortInfo::Kind::option) return numberOf(*sort.element, key, adds);
    std::uint32_t number = emptyPrefix;
    for (std::size_t i = 0; const Any item : List<Any>{key}) {
        const std::uint32_t next = numberOf(sort.ofItem(i++), item.bits, adds);
        if (next >= holdsLooseType) return next;
        if (number != unknown) number = next == unknown ? unknown : numberOf(number, next, adds);
    }
    return number;
}

Set Keys::makeSet(Arena& arena, const SortInfo& item, bool isMap, List<Any> items, std::uint32_t& fault) {
    boost::container::small_vector<Set::Numbered, 8> numbered;
    fault = holdsError;
    if (items.isError()) return {};
    for (const Any each : items) {
        if (each.bits == 0) return {};
        const std::uint32_t key =
            isMap ? numberOf(item.ofItem(0), List<Any>{each.bits}[0].bits, true) : numberOf(item, each.bits, true);
        if (key >= holdsLooseType) return fault = key, Set{};
        numbered.push_back({key, each.bits});
    }
    return Set::of(arena, {numbered.data(), numbered.size()});
}

} // namespace agrt
