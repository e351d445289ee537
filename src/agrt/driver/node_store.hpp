#pragma once

#include <agrt/values/blocks.hpp>
#include <agrt/values/observer.hpp>

namespace agrt {

/// The nodes of a tree, in 16 bytes each. Clearing fresh memory is much of what a tree costs, so lengths and links are
/// short, and the few that do not fit are kept aside.
class NodeStore {
public:
    static constexpr int incomplete = -1;

    NodeStore();
    ~NodeStore();

    void reserve(std::size_t count) { nodes_.reserve(count); }
    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }

    NodeId add() {
        const NodeId node = size();
        nodes_.emplace_back();
        return node;
    }
    void complete(NodeId node, int production, Span span, std::uint32_t values) {
        Node& own = nodes_[node];
        own.values = values;
        own.production = static_cast<std::uint16_t>(production + 1);
        own.begin = span.begin;
        own.length = shortened(node, Field::length, span.size());
    }
    /// Makes the child the parent's last.
    void adopt(NodeId parent, NodeId child, int occurrence) {
        const NodeId previous = lastChild(parent);
        const auto place = shortened(child, Field::occurrence, occurrence + 1);
        const auto gap = shortened(child, Field::previous, previous != 0 ? child - previous : 0);
        nodes_[child].place = static_cast<std::uint16_t>(gap << occurrenceBits | place);
        nodes_[parent].lastChild = shortened(parent, Field::lastChild, child - parent + maxBefore);
    }

    /// Where its syn attributes start.
    [[nodiscard]] std::uint32_t values(NodeId node) const { return nodes_[node].values; }
    [[nodiscard]] int production(NodeId node) const { return nodes_[node].production - 1; }
    [[nodiscard]] Span span(NodeId node) const {
        return {nodes_[node].begin, nodes_[node].begin + whole(node, Field::length, nodes_[node].length)};
    }
    [[nodiscard]] int occurrence(NodeId node) const {
        return static_cast<int>(whole(node, Field::occurrence, nodes_[node].place & aside(Field::occurrence))) - 1;
    }
    /// 0 if there is none.
    [[nodiscard]] NodeId lastChild(NodeId node) const {
        const std::uint16_t link = nodes_[node].lastChild;
        return link != 0 ? node + whole(node, Field::lastChild, link) - maxBefore : 0;
    }
    /// The sibling that was adopted before it, or 0. That is source order, unless they are deferred.
    [[nodiscard]] NodeId previous(NodeId node) const {
        const std::uint32_t gap = whole(node, Field::previous, nodes_[node].place >> occurrenceBits);
        return gap != 0 ? node - gap : 0;
    }

private:
    enum class Field { length, lastChild, previous, occurrence };
    static constexpr unsigned occurrenceBits = 5;
    /// A left operand is made before its parent.
    static constexpr std::uint32_t maxBefore = 0x4000;

    struct Aside;
    struct Node {
        std::uint32_t values;
        std::uint32_t begin;
        std::uint16_t length;
        std::uint16_t production; ///< Plus one.
        std::uint16_t lastChild;  ///< Counted from `maxBefore` nodes before this one.
        std::uint16_t place;      ///< How far back the previous sibling is, and then the occurrence plus one.
    };

    /// The highest value of the field, which says that the real one is kept aside.
    static constexpr std::uint16_t aside(Field field) {
        if (field == Field::occurrence) return (1U << occurrenceBits) - 1;
        return field == Field::previous ? 0xffffU >> occurrenceBits : 0xffffU;
    }
    static std::uint64_t keyOf(NodeId node, Field field) { return std::uint64_t{node} << 2U | unsigned(field); }

    std::uint16_t shortened(NodeId node, Field field, std::uint32_t value) {
        if (value < aside(field) && (value != 0 || field != Field::lastChild)) [[likely]]
            return static_cast<std::uint16_t>(value);
        putAside(keyOf(node, field), value);
        return aside(field);
    }
    [[nodiscard]] std::uint32_t whole(NodeId node, Field field, std::uint32_t value) const {
        return value != aside(field) ? value : takeFromAside(keyOf(node, field));
    }
    void putAside(std::uint64_t key, std::uint32_t value);
    [[nodiscard]] std::uint32_t takeFromAside(std::uint64_t key) const;

    LargeVector<Node> nodes_;
    std::unique_ptr<Aside> aside_;
};

} // namespace agrt
