#include <agrt/api/views.hpp>

namespace agrt::views {

std::vector<TreeNode> rootsOf(const Result& result, const Language& language) {
    const Tree tree = result.tree();
    if (&tree.language() != &language)
        throw std::invalid_argument("these views are of " + std::string(language.name) +
                                    ", but the result is from another checker, of " +
                                    std::string(tree.language().name));
    return tree.roots();
}

} // namespace agrt::views
