#pragma once

#include <agrt/api/tree.hpp>

namespace fuzz {

/// Level by level, since a tree may be too deep for recursion.
inline std::vector<agrt::TreeNode> nodesOf(const agrt::Tree& tree) {
    std::vector<agrt::TreeNode> nodes;
    if (const auto root = tree.root()) nodes.push_back(*root);
    for (std::size_t next = 0; next < nodes.size(); ++next)
        for (const agrt::TreeNode& child : nodes[next].children()) nodes.push_back(child);
    return nodes;
}

} // namespace fuzz
