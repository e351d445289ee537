#include <agrt/values/set.hpp>

#include <algorithm>

namespace agrt {

namespace {

std::uint32_t bitsOfLeaf(std::uint32_t key) { return 2 * key + 1; }

/// The bits of the smallest branch over both.
std::uint32_t bitsAbove(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t highest = std::bit_floor(a ^ b);
    return (a & ~(highest - 1)) | highest;
}

bool liesUnder(std::uint32_t inner, std::uint32_t outer) {
    const std::uint32_t reach = outer & -outer;
    return outer - reach < inner && inner < outer + reach;
}

Set makeSet(Arena& arena, std::uint32_t bits, std::uint32_t size, Word left, Word right) {
    return {wordFor(new (arena.allocate(sizeof(SetNode))) SetNode{bits, size, false, left, right})};
}

Set branchOver(Arena& arena, Set left, Set right) {
    return makeSet(arena, bitsAbove(left.node().bits, right.node().bits), left.size() + right.size(), left.bits,
                   right.bits);
}

Set withSides(Arena& arena, Set old, Set left, Set right) {
    if (left.size() == 0 || right.size() == 0) return left.size() == 0 ? right : left;
    return left.bits == old.left().bits && right.bits == old.right().bits ? old : branchOver(arena, left, right);
}

Set setOfSorted(Arena& arena, std::span<const Set::Numbered> items) {
    const std::uint32_t last = bitsOfLeaf(items.back().key);
    if (items.front().key == items.back().key) return makeSet(arena, last, 1, items.back().item, 0);
    const std::uint32_t middle = bitsAbove(bitsOfLeaf(items.front().key), last);
    const auto right =
        std::ranges::partition_point(items, [&](const Set::Numbered& each) { return bitsOfLeaf(each.key) < middle; });
    return branchOver(arena, setOfSorted(arena, {items.begin(), right}), setOfSorted(arena, {right, items.end()}));
}

} // namespace

Set Set::of(Arena& arena, std::span<Numbered> items) {
    // std::stable_sort allocates.
    constexpr std::size_t maxInserted = 32;
    if (items.size() > maxInserted)
        std::ranges::stable_sort(items, {}, &Numbered::key);
    else
        for (auto next = items.begin(); next != items.end(); ++next)
            for (auto at = next; at != items.begin() && at[0].key < at[-1].key; --at) std::swap(at[0], at[-1]);
    return items.empty() ? empty() : setOfSorted(arena, items);
}

Word Set::find(std::uint32_t key) const {
    Set at = *this;
    while (at.size() > 1) at = bitsOfLeaf(key) < at.node().bits ? at.left() : at.right();
    return at.node().bits == bitsOfLeaf(key) ? at.node().left : noneWord;
}

Set Set::combine(Arena& arena, Operation operation, Set a, Set b) {
    using enum Operation;
    const auto below = [&](Set x, Set y) { return combine(arena, operation, x, y); };
    if (a.isError() || b.isError()) return {};
    if (a.size() == 0) return operation == unite ? b : a;
    if (b.size() == 0) return operation == intersect ? b : a;

    const std::uint32_t one = a.node().bits;
    const std::uint32_t other = b.node().bits;
    if (a.bits == b.bits || (one == other && a.size() == 1)) {
        if (operation == subtract) return empty();
        return operation == unite && a.node().left != b.node().left ? b : a;
    }
    if (one == other) return withSides(arena, a, below(a.left(), b.left()), below(a.right(), b.right()));

    const bool aIsOuter = (one & -one) > (other & -other);
    const Set outer = aIsOuter ? a : b;
    const std::uint32_t inner = aIsOuter ? other : one;
    if (!liesUnder(inner, outer.node().bits)) {
        if (operation != unite) return operation == intersect ? empty() : a;
        return one < other ? branchOver(arena, a, b) : branchOver(arena, b, a);
    }
    const bool isLeft = inner < outer.node().bits;
    const Set side = isLeft ? outer.left() : outer.right();
    const Set result = aIsOuter ? below(side, b) : below(a, side);
    if (operation == intersect || (operation == subtract && !aIsOuter)) return result;
    return withSides(arena, outer, isLeft ? result : outer.left(), isLeft ? outer.right() : result);
}

} // namespace agrt
