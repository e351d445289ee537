#pragma once

// Which rule, at which node of the tree, gave a value.

#include "ag/model/spec.hpp"

#include <agrt/api/tree.hpp>

#include <map>
#include <variant>

namespace ag::explain {

/// One rule at one node or, where no rule is involved, a declaration of the spec.
struct Origin {
    std::optional<agrt::TreeNode> node;
    int rule = absent;
    int rootAttribute = absent;           ///< Without a node: the attribute whose first value it is.
    std::optional<agrt::Span> declared{}; ///< Without a rule: the name that the node declares.
    bool isDuplicate = false;             ///< Its scope had that name already.
};

/// Parents come before their children.
std::vector<agrt::TreeNode> allNodes(agrt::Tree tree);

class Origins {
public:
    Origins(const Spec& spec, agrt::Tree tree) : spec_(spec), tree_(tree) {}

    /// A syn attribute, or the chain value that went out.
    std::optional<Origin> ofOutput(agrt::TreeNode node, int attribute);
    /// The inh or chain value that came in.
    std::optional<Origin> ofInput(agrt::TreeNode node, int attribute);
    /// Nothing for an entry that the program did not declare.
    [[nodiscard]] std::optional<Origin> ofEntry(agrt::Symbol entry, std::string_view attribute) const;
    /// The `declare` of the name that has this span.
    [[nodiscard]] std::optional<Origin> ofDeclaration(agrt::Span name) const;
    [[nodiscard]] std::optional<agrt::Symbol> declaredAt(agrt::Span name) const;
    /// Whether it is this `declare` of the node's alternative that made the entry.
    [[nodiscard]] bool declares(agrt::TreeNode node, const Declaration& declaration, agrt::Symbol entry) const;
    [[nodiscard]] std::optional<Origin> ofRule(agrt::TreeNode node, Rule::Form form, int target,
                                               int occurrence = absent) const;
    /// The child that has this span, and is this occurrence unless that is absent.
    std::optional<agrt::TreeNode> childAt(agrt::TreeNode node, agrt::Span span, int occurrence);
    std::optional<agrt::TreeNode> withId(std::uint32_t id);

private:
    [[nodiscard]] std::optional<agrt::TreeNode> declarerOf(agrt::Symbol entry) const;
    /// A value on its way into or out of a node.
    struct Flow {
        agrt::TreeNode node;
        bool out;
    };
    std::optional<Origin> follow(Flow flow, int attribute);
    std::variant<Origin, Flow> stepBack(Flow flow, int attribute);
    const std::vector<agrt::TreeNode>& childrenOf(agrt::TreeNode node);
    std::optional<agrt::TreeNode> siblingBefore(agrt::TreeNode node);

    const Spec& spec_;
    agrt::Tree tree_;
    // A page asks for the origins at every node, so each path is walked once.
    std::map<std::tuple<std::uint32_t, bool, int>, Origin> followed_;
    std::map<std::uint32_t, std::vector<agrt::TreeNode>> children_;
    std::map<std::uint32_t, agrt::TreeNode> byId_; ///< Filled when first needed.
};

} // namespace ag::explain
