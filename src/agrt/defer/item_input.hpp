// An input that differs for each item of a repetition is a pair: the list of values, and the value for items beyond it.
#pragma once

#include <agrt/values/list.hpp>
#include <agrt/values/node_ref.hpp>

#include <algorithm>

namespace agrt {

inline Any inputAt(List<Any> pair, std::size_t place) {
    const List<Any> values{pair.isError() ? 0 : pair[0].bits};
    if (values.isError()) return {};
    return place < values.size() ? values[static_cast<std::uint32_t>(place)] : pair[1];
}

inline Any inputFor(List<Any> pair, List<NodeRef> items, NodeRef item) {
    const auto begin = [](NodeRef node) { return node.span().begin; };
    const NodeRef* found = std::ranges::lower_bound(items, begin(item), {}, begin);
    while (found != items.end() && found->bits != item.bits) ++found;
    return inputAt(pair, found - items.begin());
}

} // namespace agrt
