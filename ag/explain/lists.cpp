#include "ag/explain/lists.hpp"

#include <map>

namespace ag::explain {
namespace {

using agrt::TreeNode;

/// In a shorter list, such as `a + b + c`, the grouping is worth seeing.
constexpr int fewestLinks = 3;

enum class Edge : bool { left, right };

/// The node, its child at that edge of its phrase, the child of that, and so on.
std::vector<TreeNode> spineOf(TreeNode top, Edge edge) {
    std::vector<TreeNode> spine{top};
    for (auto children = top.children(); !children.empty(); children = spine.back().children()) {
        const TreeNode child = edge == Edge::left ? children.front() : children.back();
        const agrt::Span outer = spine.back().span();
        if (edge == Edge::left ? child.span().begin > outer.begin : child.span().end < outer.end) break;
        spine.push_back(child);
    }
    return spine;
}

/// A list is a stretch of a spine whose alternatives all recur on it.
void addLinks(const std::vector<TreeNode>& spine, std::unordered_set<std::uint32_t>& links) {
    std::map<int, int> uses;
    for (const TreeNode node : spine) ++uses[node.productionIndex()];
    for (int begin = 0, end = 0; begin < std::ssize(spine); begin = ++end) {
        while (end < std::ssize(spine) && uses[spine[end].productionIndex()] >= fewestLinks) ++end;
        if (end - begin < fewestLinks) continue;
        for (int i = begin + 1; i < end; ++i) links.insert(spine[i].id());
    }
}

} // namespace

std::unordered_set<std::uint32_t> linksOfLists(const std::vector<TreeNode>& nodes) {
    std::unordered_set<std::uint32_t> links;
    for (const Edge edge : {Edge::left, Edge::right}) {
        std::unordered_set<std::uint32_t> walked;
        for (const TreeNode top : nodes) {
            if (walked.contains(top.id())) continue;
            const std::vector<TreeNode> spine = spineOf(top, edge);
            for (const TreeNode node : spine) walked.insert(node.id());
            addLinks(spine, links);
        }
    }
    return links;
}

} // namespace ag::explain
