#pragma once

#include <agrt/values/list.hpp>

namespace agrt {

/// A persistent Patricia trie over the numbers that Keys gives. Its shape depends only on its keys.
struct SetNode {
    /// The bits that all its keys share and then a 1, so a leaf has `2 * key + 1`. Smaller keys are on the left.
    std::uint32_t bits;
    std::uint32_t size : 31;
    bool lasting : 1; ///< It and all in it last as long as the check.
    Word left;        ///< Of a leaf, the item.
    Word right;
};

inline constexpr SetNode emptySet{0, 0, true, 0, 0};

/// A set, or a map, whose items are pairs. A changed one shares all but one path with the one it was made from.
struct Set {
    Word bits;

    struct Numbered {
        std::uint32_t key;
        Word item;
    };
    enum class Operation { unite, intersect, subtract };

    static Set empty() { return {wordFor(&emptySet)}; }
    /// Of items with one key, the last stays.
    static Set of(Arena& arena, std::span<Numbered> items);
    /// Where both have a key, a union has the item of `b`, and an intersection that of `a`.
    static Set combine(Arena& arena, Operation operation, Set a, Set b);

    [[nodiscard]] bool isError() const { return bits == 0; }
    [[nodiscard]] std::uint32_t size() const { return isError() ? 0 : node().size; }
    [[nodiscard]] const SetNode& node() const { return *addressIn<const SetNode>(bits); }
    [[nodiscard]] Set left() const { return {node().left}; }
    [[nodiscard]] Set right() const { return {node().right}; }
    /// The item with that key, or noneWord.
    [[nodiscard]] Word find(std::uint32_t key) const;

    template <class Visit>
    void forEach(const Visit& visit) const {
        if (size() == 1) visit(node().left);
        if (size() <= 1) return;
        left().forEach(visit);
        right().forEach(visit);
    }

    /// Whether both have the same keys, and `agree` holds of the items that they do not share.
    template <class Agree>
    [[nodiscard]] bool matches(Set other, const Agree& agree) const {
        if (bits == other.bits) return true;
        if (node().bits != other.node().bits || size() != other.size()) return false;
        if (size() == 1) return agree(node().left, other.node().left);
        return left().matches(other.left(), agree) && right().matches(other.right(), agree);
    }

    /// A copy whose items are changed, but not their keys.
    template <class Change>
    [[nodiscard]] Set changed(Arena& arena, const Change& change) const {
        if (size() == 0) return *this;
        SetNode copy = node();
        copy.lasting = false;
        copy.left = size() == 1 ? change(copy.left) : left().changed(arena, change).bits;
        if (size() > 1) copy.right = right().changed(arena, change).bits;
        return {wordFor(new (arena.allocate(sizeof copy)) SetNode(copy))};
    }
};

} // namespace agrt
