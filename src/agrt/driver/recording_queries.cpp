// What is worked out from a recording only when somebody asks.

#include <agrt/driver/recording.hpp>

#include <tuple>

namespace agrt {

NodeId Recording::parentOf(NodeId node) const {
    if (parents_.empty()) {
        parents_.resize(nodes.size());
        for (NodeId parent = 0; parent < nodes.size(); ++parent)
            for (NodeId child = nodes.lastChild(parent); child != 0; child = nodes.previous(child))
                parents_[child] = parent;
    }
    return parents_[node];
}

std::vector<NodeId> Recording::childrenOf(NodeId node) const {
    std::size_t count = 0;
    for (NodeId child = nodes.lastChild(node); child != 0; child = nodes.previous(child)) ++count;
    std::vector<NodeId> children(count);
    for (NodeId child = nodes.lastChild(node); child != 0; child = nodes.previous(child)) children[--count] = child;
    const auto place = [&](NodeId id) {
        return std::tuple(nodes.span(id).begin, nodes.span(id).end, nodes.occurrence(id), id);
    };
    if (!std::ranges::is_sorted(children, {}, place)) std::ranges::sort(children, {}, place);
    return children;
}

NodeId Recording::childFrom(NodeId node, std::uint32_t offset) const {
    constexpr std::size_t fewChildren = 16;
    const auto search = [&](const std::vector<NodeId>& children) {
        const auto after =
            std::ranges::upper_bound(children, offset, {}, [&](NodeId id) { return nodes.span(id).begin; });
        return after != children.begin() ? after[-1] : 0;
    };
    if (const auto known = manyChildren_.find(node); known != manyChildren_.end()) return search(known->second);
    std::vector<NodeId> children = childrenOf(node);
    return search(children.size() > fewChildren ? manyChildren_[node] = std::move(children) : children);
}

// A deferred node is given only the inputs that it uses. It has the others from its parent, or the node before it.
// Gives two words for each node: what came in, and what went out.
std::vector<Word> Recording::inputsOfAll(std::size_t global) const {
    std::vector<Word> all(2 * nodes.size());
    Word chain = 0;
    std::vector<std::pair<NodeId, bool>> ahead{{0, false}};
    while (!ahead.empty()) {
        const auto [node, out] = ahead.back();
        ahead.pop_back();
        if (node != 0) {
            if (nodes.production(node) == NodeStore::incomplete) continue;
            const Word given = history_.valueOf(node, global, out);
            const Word passed = history_.isChain(global) ? chain : all[std::size_t{2} * parentOf(node)];
            all[std::size_t{2} * node + (out ? 1 : 0)] = chain = given != pendingWord ? given : passed;
        }
        if (out) continue;
        ahead.emplace_back(node, true);
        const std::vector<NodeId> children = childrenOf(node);
        for (auto child = children.rbegin(); child != children.rend(); ++child) ahead.emplace_back(*child, false);
    }
    return all;
}

Value Recording::inputOf(NodeId node, std::size_t global, bool out) const {
    Word word = history_.valueOf(node, global, out);
    if (word == pendingWord) {
        std::vector<Word>& all = filledInputs_[global];
        if (all.empty()) all = inputsOfAll(global);
        word = all[std::size_t{2} * node + (out ? 1 : 0)];
    }
    return {check, *history_.attributeOf(global).sort, word};
}

const LargeVector<Reference>& Recording::references() const {
    if (references_.empty()) {
        references_.reserve(mentions.size());
        for (const Mention each : mentions)
            references_.push_back({each.span, {check, each.entry().bits}, each.declares()});
    }
    return references_;
}

const std::vector<Lexeme>& Recording::tokens() const {
    std::call_once(scanned_, [&] {
        if (repaired.empty()) repaired = scanAll(*check.language.lexicon, check.source->text(), check.texts);
        // An empty token lies as much in the phrase before it as in the one after.
        const LineTokens& lines = check.language.lexicon->lines;
        std::erase_if(repaired,
                      [&](const Lexeme& token) { return token.span.size() == 0 && lines.include(token.kind); });
    });
    return repaired;
}

} // namespace agrt
