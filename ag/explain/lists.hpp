#pragma once

#include <agrt/api/tree.hpp>

#include <unordered_set>

namespace ag::explain {

/// A grammar may make a list by recursion, as in `Items : Items1 Item`. These are the ids of the nodes that only
/// continue such a list, so that a tree can show its items side by side. Parents must come before their children.
std::unordered_set<std::uint32_t> linksOfLists(const std::vector<agrt::TreeNode>& nodes);

} // namespace ag::explain
