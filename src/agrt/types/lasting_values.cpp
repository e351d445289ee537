#include <agrt/types/lasting_values.hpp>

#include <algorithm>

namespace agrt {

namespace {

/// A copy of so few items costs less than a buffer.
constexpr std::uint32_t maxCopied = 16;
constexpr std::uint32_t leastRoom = 4;

// In place of a ListHead's capacity.
constexpr std::uint32_t lastingSlice = ListHead::lasting - 1;
constexpr std::uint32_t passingSlice = ListHead::lasting - 2; ///< Its buffer may last, but it does not.

struct Buffer {
    Any* first; ///< The words from here to before `last` are used.
    Any* last;
    std::uint32_t roomBefore;
    std::uint32_t roomAfter;
    bool lasting;
};

struct Slice {
    ListHead head;
    Buffer* buffer; ///< Null if the items last, but have no room around them.
};

std::uint32_t markOf(List<Any> list) { return addressIn<ListHead>(list.bits)->capacity; }
bool isSlice(List<Any> list) { return markOf(list) == lastingSlice || markOf(list) == passingSlice; }
Buffer* bufferOf(List<Any> list) { return isSlice(list) ? addressIn<Slice>(list.bits)->buffer : nullptr; }

List<Any> makeSlice(Arena& arena, Any* items, std::uint32_t size, Buffer* buffer, std::uint32_t mark = passingSlice) {
    return {wordFor(new (arena.allocate(sizeof(Slice))) Slice{{items, size, mark}, buffer})};
}

/// The items are uninitialised.
Buffer* newBuffer(Arena& arena, std::uint32_t before, std::uint32_t size, std::uint32_t after, bool lasting) {
    Any* const first = static_cast<Any*>(arena.allocate((std::size_t{before} + size + after) * sizeof(Any))) + before;
    return new (arena.allocate(sizeof(Buffer))) Buffer{first, first + size, before, after, lasting};
}

/// The same.
List<Any> inNewBuffer(Arena& arena, std::uint32_t size, bool lasting) {
    Buffer* const buffer = newBuffer(arena, size / 2, size, size / 2, lasting);
    return makeSlice(arena, buffer->first, size, buffer, lasting ? lastingSlice : passingSlice);
}

bool areSameWords(List<Any> list, const Any* others) {
    return std::equal(list.begin(), list.end(), others, [](Any a, Any b) { return a.bits == b.bits; });
}

} // namespace

Word LastingValues::keepItems(const SortInfo& sort, Word word) {
    if (sort.kind == SortInfo::Kind::option) return keep(*sort.element, word);
    if (sort.hasKeys()) return keepSet(*sort.element, {word}).bits;
    const List<Any> list{word};
    if (list.size() == 0) return List<Any>::empty().bits;
    if (markOf(list) == ListHead::lasting || markOf(list) == lastingSlice) return word;
    Buffer* const buffer = bufferOf(list);
    if (isSlice(list) && (buffer == nullptr || buffer->lasting))
        return makeSlice(arena_, list.begin(), list.size(), buffer, lastingSlice).bits;

    const List<Any> copy =
        isSlice(list) ? inNewBuffer(arena_, list.size(), true) : List<Any>::withRoom(arena_, list.size(), list.size());
    if (!isSlice(list)) addressIn<ListHead>(copy.bits)->capacity = ListHead::lasting;
    for (std::uint32_t i = 0; i < list.size(); ++i) copy[i] = keep(sort.ofItem(i), list[i].bits);
    return copy.bits;
}

Word LastingValues::keepFinished(const SortInfo& sort, Word word) {
    const List<Any> kept{keep(sort, word)};
    const SortInfo& plain = sort.kind == SortInfo::Kind::option ? *sort.element : sort;
    if (plain.kind != SortInfo::Kind::list || !hasItems(plain, word) || !isSlice(kept)) return kept.bits;
    return makeSlice(arena_, kept.begin(), kept.size(), nullptr, ListHead::lasting).bits;
}

Set LastingValues::keepSet(const SortInfo& element, Set set) {
    if (set.node().lasting) return set;
    // The passing node learns of the lasting copies too, so that keeping it again copies only itself.
    SetNode& node = *addressIn<SetNode>(set.bits);
    node.left = node.size == 1 ? keep(element, node.left) : keepSet(element, set.left()).bits;
    if (node.size > 1) node.right = keepSet(element, set.right()).bits;
    auto* const copy = new (arena_.allocate(sizeof node)) SetNode(node);
    copy->lasting = true;
    return {wordFor(copy)};
}

List<Any> LastingValues::join(Arena& scratch, const SortInfo& element, List<Any> front, List<Any> back) {
    if (front.isError() || back.isError()) return {};
    if (front.size() == 0 || back.size() == 0) return front.size() == 0 ? back : front;
    const std::uint32_t size = front.size() + back.size();
    const bool growsAtEnd = front.size() >= back.size();
    if (Buffer* const buffer = bufferOf(growsAtEnd ? front : back)) {
        const List<Any> added = growsAtEnd ? back : front;
        const std::ptrdiff_t usedBeyond = growsAtEnd ? buffer->last - front.end() : back.begin() - buffer->first;
        std::uint32_t& room = growsAtEnd ? buffer->roomAfter : buffer->roomBefore;
        const auto place = [&] { return growsAtEnd ? front.end() : back.begin() - added.size(); };
        const bool isFree = usedBeyond == 0 && room >= added.size();
        if (isFree) {
            std::ranges::transform(added, place(),
                                   [&](Any item) { return buffer->lasting ? keep(element, item.bits) : item.bits; });
            room -= added.size();
            growsAtEnd ? buffer->last += added.size() : buffer->first -= added.size();
        }
        if (isFree || (usedBeyond >= added.size() && areSameWords(added, place())))
            return makeSlice(scratch, growsAtEnd ? front.begin() : place(), size, buffer);
    }
    const List<Any> joined =
        size <= maxCopied ? List<Any>::withRoom(scratch, size, size) : inNewBuffer(scratch, size, false);
    std::ranges::copy(back, std::ranges::copy(front, joined.begin()).out);
    return joined;
}

// A chain mostly grows by one item at its end, which can go straight to where it will stay.
List<Any> LastingValues::joinKept(Arena& scratch, const SortInfo& sort, List<Any> front, List<Any> back) {
    const SortInfo& element = *sort.element;
    if (front.isError() || back.size() != 1) return {keep(sort, join(scratch, element, front, back).bits)};
    Buffer* buffer = bufferOf(front);
    if (buffer == nullptr || !buffer->lasting || buffer->last != front.end() || buffer->roomAfter == 0) [[unlikely]] {
        if (front.size() > maxCopied) return {keep(sort, join(scratch, element, front, back).bits)};
        buffer = newBuffer(arena_, 0, front.size(), front.size() + leastRoom, true);
        std::ranges::transform(front, buffer->first, [&](Any item) { return keep(element, item.bits); });
    }
    const Word item = keep(element, back[0].bits);
    --buffer->roomAfter;
    *buffer->last++ = item;
    return makeSlice(arena_, buffer->last - front.size() - 1, front.size() + 1, buffer, lastingSlice);
}

Bool LastingValues::holds(List<Any> list, Any wanted) {
    const Buffer* const buffer = bufferOf(list);
    const bool itemsLast =
        markOf(list) == ListHead::lasting || (isSlice(list) && (buffer == nullptr || buffer->lasting));
    const List<Word> words{list.bits};
    const auto has = [&](Word word) {
        return itemsLast ? index_.holds(words, word) : std::ranges::find(words, word) != words.end();
    };
    if (wanted.bits == 0) return {};
    return has(wanted.bits) ? yes : has(0) ? Bool{} : no;
}

List<Any> LastingValues::slice(Arena& scratch, List<Any> list, std::uint32_t from, std::uint32_t size) {
    if (!isSlice(list) && markOf(list) != ListHead::lasting) return List<Any>::view(scratch, list.begin() + from, size);
    return makeSlice(scratch, list.begin() + from, size, bufferOf(list));
}

} // namespace agrt
