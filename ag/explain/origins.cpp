#include "ag/explain/origins.hpp"

#include "ag/sorts/terms.hpp"

#include <algorithm>

namespace ag::explain {

using agrt::TreeNode;

namespace {
std::uint32_t startOf(TreeNode node) { return node.span().begin; }
} // namespace

std::vector<TreeNode> allNodes(agrt::Tree tree) {
    std::vector<TreeNode> nodes = tree.roots();
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (const TreeNode child : nodes[i].children()) nodes.push_back(child);
    return nodes;
}

std::optional<TreeNode> Origins::withId(std::uint32_t id) {
    if (byId_.empty())
        for (const TreeNode node : allNodes(tree_)) byId_.emplace(node.id(), node);
    const auto found = byId_.find(id);
    return found != byId_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Origin> Origins::ofOutput(TreeNode node, int attribute) {
    if (spec_.attributes[attribute].isChain()) return follow({node, true}, attribute);
    return ofRule(node, Rule::Form::output, attribute);
}

std::optional<Origin> Origins::ofInput(TreeNode node, int attribute) { return follow({node, false}, attribute); }

std::optional<Origin> Origins::ofRule(TreeNode node, Rule::Form form, int target, int occurrence) const {
    const std::vector<Rule>& rules = spec_.productions[node.productionIndex()].rules;
    for (int i = 0; i < std::ssize(rules); ++i)
        if (rules[i].form == form && rules[i].target == target &&
            (form != Rule::Form::input || rules[i].occurrence == occurrence))
            return Origin{node, i};
    return std::nullopt;
}

std::optional<agrt::Symbol> Origins::declaredAt(agrt::Span name) const {
    for (const agrt::Reference& reference : tree_.referencesAt(name.begin))
        if (reference.declares && reference.span == name) return reference.symbol;
    return std::nullopt;
}

std::optional<Origin> Origins::ofDeclaration(agrt::Span name) const {
    const auto entry = declaredAt(name);
    const auto node = entry ? declarerOf(*entry) : tree_.nodeAt(name);
    return node ? std::optional(Origin{.node = node, .declared = name}) : std::nullopt;
}

bool Origins::declares(TreeNode node, const Declaration& declaration, agrt::Symbol entry) const {
    if (spec_.namespaces[declaration.space].name != entry.space().name) return false;
    return declaration.isComputed() ||
           std::ranges::count(node.tokens(declaration.name), entry.declaration(), &agrt::TreeToken::span) > 0;
}

// A name that travels up is declared by an alternative above its token.
std::optional<TreeNode> Origins::declarerOf(agrt::Symbol entry) const {
    const auto name = entry.declaration();
    for (auto node = name ? tree_.nodeAt(*name) : std::nullopt; node; node = node->parent())
        if (std::ranges::any_of(spec_.productions[node->productionIndex()].declarations,
                                [&](const Declaration& each) { return declares(*node, each, entry); }))
            return node;
    return std::nullopt;
}

std::optional<Origin> Origins::ofEntry(agrt::Symbol entry, std::string_view attribute) const {
    const auto node = declarerOf(entry);
    if (!node) return std::nullopt;
    const Production& production = spec_.productions[node->productionIndex()];
    const auto setsIt = [&](const Term& term) {
        return term.op == Term::Op::setEntry && spec_.entryAttributes[term.index].name == attribute &&
               declares(*node, production.declarations[term.operands[0].index], entry);
    };
    // An `after` equation comes later than the first, and gives the value that stays.
    for (auto i = static_cast<int>(production.rules.size()); i-- > 0;)
        if (terms::anyTerm(production.rules[i].term, setsIt)) return Origin{node, i};
    return std::nullopt;
}

std::optional<Origin> Origins::follow(Flow flow, int attribute) {
    std::vector<Flow> path;
    std::variant<Origin, Flow> at = flow;
    while (const Flow* const next = std::get_if<Flow>(&at)) {
        const auto known = followed_.find({next->node.id(), next->out, attribute});
        path.push_back(*next);
        at = known != followed_.end() ? known->second : stepBack(*next, attribute);
    }
    for (const Flow& passed : path) followed_[{passed.node.id(), passed.out, attribute}] = std::get<Origin>(at);
    return std::get<Origin>(at);
}

std::variant<Origin, Origins::Flow> Origins::stepBack(Flow flow, int attribute) {
    if (flow.out) {
        if (const auto set = ofRule(flow.node, Rule::Form::output, attribute)) return *set;
        const auto& children = childrenOf(flow.node);
        return children.empty() ? Flow{flow.node, false} : Flow{children.back(), true};
    }
    const auto parent = flow.node.parent();
    if (!parent) return Origin{std::nullopt, absent, attribute};
    const auto before = spec_.attributes[attribute].isChain() ? siblingBefore(flow.node) : std::nullopt;
    const bool isFirst = !before || before->occurrenceIndex() != flow.node.occurrenceIndex();
    if (const auto set = ofRule(*parent, Rule::Form::input, attribute, flow.node.occurrenceIndex()); set && isFirst)
        return *set;
    return before ? Flow{*before, true} : Flow{*parent, false};
}

const std::vector<TreeNode>& Origins::childrenOf(TreeNode node) {
    const auto [entry, isNew] = children_.try_emplace(node.id());
    if (isNew) entry->second = node.children();
    return entry->second;
}

std::optional<TreeNode> Origins::siblingBefore(TreeNode node) {
    const auto& siblings = childrenOf(*node.parent());
    const auto self = std::find(std::ranges::lower_bound(siblings, startOf(node), {}, startOf), siblings.end(), node);
    return self != siblings.begin() ? std::optional(self[-1]) : std::nullopt;
}

std::optional<TreeNode> Origins::childAt(TreeNode node, agrt::Span span, int occurrence) {
    for (const TreeNode child : std::ranges::equal_range(childrenOf(node), span.begin, {}, startOf))
        if (child.span() == span && (occurrence == absent || child.occurrenceIndex() == occurrence)) return child;
    // What a load gives.
    for (const TreeNode root : tree_.roots())
        if (root.span() == span && root != node) return root;
    return std::nullopt;
}

} // namespace ag::explain
