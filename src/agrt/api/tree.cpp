#include <agrt/api/tree.hpp>

#include <agrt/api/occurrences.hpp>
#include <agrt/driver/recording.hpp>

namespace agrt {

namespace {

/// Pairs attributes with the recorded words from `next` on, and advances it.
void appendValues(std::vector<NamedValue>& out, const Recording& recording, std::span<const FieldInfo> attributes,
                  std::size_t& next) {
    for (const FieldInfo& attribute : attributes)
        out.push_back({attribute.name, {recording.check, *attribute.sort, recording.values[next++]}});
}

std::string describe(const TreeNode& node) {
    return std::string(node.nonterminal()) + " : " + std::string(node.production().symbols);
}

} // namespace

Symbol TreeToken::symbol() const {
    if (symbols.empty()) throw std::logic_error("'" + std::string(text) + "' names no entry");
    return symbols.front();
}

Span TreeNode::span() const { return recording_->nodes[index_].span; }
std::string_view TreeNode::text() const { return recording_->check.source->text(span()); }
int TreeNode::productionIndex() const { return recording_->nodes[index_].production; }
int TreeNode::occurrenceIndex() const { return recording_->nodes[index_].occurrence; }

const ProductionInfo& TreeNode::production() const { return recording_->check.language.productions[productionIndex()]; }

std::string_view TreeNode::nonterminal() const {
    return recording_->check.language.nonterminals[production().nonterminal].name;
}

std::string_view TreeNode::occurrence() const {
    const auto above = parent();
    return above ? above->production().occurrences[occurrenceIndex()] : std::string_view();
}

std::optional<TreeNode> TreeNode::parent() const {
    const NodeId above = recording_->nodes[index_].parent;
    return above != 0 ? std::optional(TreeNode(*recording_, above)) : std::nullopt;
}

std::vector<TreeNode> TreeNode::children() const {
    std::vector<TreeNode> nodes;
    for (const NodeId child : recording_->childrenOf(index_)) nodes.emplace_back(*recording_, child);
    return nodes;
}

std::vector<Lexeme> TreeNode::tokens() const {
    const std::vector<Lexeme>& all = recording_->tokens();
    std::vector<Lexeme> own;
    const auto take = [&](std::uint32_t begin, std::uint32_t end) {
        auto token = std::ranges::lower_bound(all, begin, {}, [](const Lexeme& each) { return each.span.begin; });
        for (; token != all.end() && token->span.begin < end; ++token) own.push_back(*token);
    };
    std::uint32_t next = span().begin;
    for (const TreeNode child : children()) {
        take(next, std::min(child.span().begin, span().end));
        next = std::max(next, child.span().end);
    }
    take(next, span().end);
    return own;
}

int TreeNode::occurrenceNamed(std::string_view name) const {
    const auto names = production().occurrences;
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw std::logic_error(describe(*this) + " has no occurrence " + std::string(name));
    return static_cast<int>(found - names.begin());
}

void TreeNode::requireOne(std::size_t count, std::string_view name) const {
    if (count != 1)
        throw std::logic_error("this " + describe(*this) + " has " + std::to_string(count) + " of " +
                               std::string(name));
}

std::vector<TreeNode> TreeNode::children(std::string_view name) const {
    const int wanted = occurrenceNamed(name);
    std::vector<TreeNode> nodes = children();
    std::erase_if(nodes, [&](TreeNode node) { return node.occurrenceIndex() != wanted; });
    return nodes;
}

std::vector<TreeToken> TreeNode::tokens(std::string_view name) const {
    const int wanted = occurrenceNamed(name);
    const std::vector<Lexeme> own = tokens();
    std::vector<PhraseItem> items;
    auto next = own.begin();
    for (const TreeNode child : children()) {
        for (; next != own.end() && next->span.begin < child.span().begin; ++next) items.push_back({next->kind, -1});
        items.push_back({Move::child, child.occurrenceIndex()});
    }
    for (; next != own.end(); ++next) items.push_back({next->kind, -1});
    const Lexicon& lexicon = *recording_->check.language.lexicon;
    findOccurrences(production(), lexicon.lines, items);
    std::erase_if(items, [](PhraseItem item) { return item.token == Move::child; });

    std::vector<TreeToken> found;
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (items[i].occurrence != wanted) continue;
        Span span = own[i].span;
        for (std::size_t next = i + 1;
             next < own.size() && own[next].span.begin == span.end && lexicon.traitsOf(own[next].kind).piece != 0;
             ++next)
            span.end = own[next].span.end;
        found.push_back({span, recording_->check.source->text(span), Tree(*recording_).symbolsAt(span.begin)});
    }
    return found;
}

TreeNode TreeNode::child(std::string_view name) const {
    const std::vector<TreeNode> found = children(name);
    requireOne(found.size(), name);
    return found.front();
}

TreeToken TreeNode::token(std::string_view name) const {
    std::vector<TreeToken> found = tokens(name);
    requireOne(found.size(), name);
    return std::move(found.front());
}

std::vector<NamedValue> TreeNode::attributes() const {
    const Language& language = recording_->check.language;
    std::vector<NamedValue> values;
    std::size_t next = recording_->nodes[index_].values;
    for (const std::size_t attribute : language.nonterminals[production().nonterminal].attributes)
        appendValues(values, *recording_, language.synthesized.subspan(attribute, 1), next);
    return values;
}

std::vector<NamedValue> TreeNode::inputs() const {
    const Language& language = recording_->check.language;
    std::vector<NamedValue> values;
    std::size_t next =
        recording_->nodes[index_].values + language.nonterminals[production().nonterminal].attributes.size();
    appendValues(values, *recording_, language.inherited, next);
    appendValues(values, *recording_, language.chains, next);
    return values;
}

std::vector<NamedValue> TreeNode::chainsOut() const {
    std::vector<NamedValue> values;
    std::size_t next = recording_->nodes[index_].values + attributes().size() + inputs().size();
    appendValues(values, *recording_, recording_->check.language.chains, next);
    return values;
}

std::optional<Value> TreeNode::attribute(std::string_view name) const {
    for (const auto values : {&TreeNode::attributes, &TreeNode::inputs})
        for (const NamedValue& each : (this->*values)())
            if (each.name == name) return each.value;
    return std::nullopt;
}

Value TreeNode::operator[](std::string_view name) const {
    if (const auto value = attribute(name)) return *value;
    throw std::logic_error(std::string(nonterminal()) + " has no attribute " + std::string(name));
}

std::optional<TreeNode> Tree::root() const {
    const auto top = recording_->childrenOf(0);
    return top.empty() ? std::nullopt : std::optional(TreeNode(*recording_, top.front()));
}

std::optional<TreeNode> Tree::nodeAt(Span span) const {
    for (NodeId node = 0;;) {
        const auto children = recording_->childrenOf(node);
        const auto after = std::ranges::upper_bound(children, span.begin, {},
                                                    [&](NodeId id) { return recording_->nodes[id].span.begin; });
        if (after == children.begin() || !recording_->nodes[after[-1]].span.covers(span))
            return node != 0 ? std::optional(TreeNode(*recording_, node)) : std::nullopt;
        node = after[-1];
    }
}

std::span<const Reference> Tree::references() const { return recording_->references; }

std::span<const Reference> Tree::referencesAt(std::uint32_t offset) const {
    const auto all = references();
    const auto first =
        std::ranges::partition_point(all, [&](const Reference& each) { return each.span.end <= offset; });
    return {first, std::find_if(first, all.end(), [&](const Reference& each) { return each.span.begin > offset; })};
}

std::vector<Symbol> Tree::symbolsAt(std::uint32_t offset) const {
    std::vector<Symbol> found;
    for (const Reference& reference : referencesAt(offset))
        found.insert(reference.declares ? found.begin() : found.end(), reference.symbol);
    return found;
}

std::span<const Symbol> Tree::choices() const { return recording_->choices; }

std::vector<Symbol> Tree::symbols() const {
    std::vector<Symbol> declared;
    for (const Reference& reference : references())
        if (reference.declares && reference.symbol.declaration() == reference.span)
            declared.push_back(reference.symbol);
    return declared;
}

std::span<const Reading> Tree::readings() const { return recording_->readings; }

std::size_t Tree::readingsBefore(Span span, std::string_view message) const {
    for (const Recording::Report& report : recording_->reports)
        if (report.where == span && report.message == message) return report.readingsBefore;
    return recording_->readings.size();
}

std::optional<TreeNode> Tree::reporter(Span span, std::string_view message) const {
    for (const Recording::Report& report : recording_->reports)
        if (report.where == span && report.message == message && report.node != 0)
            return TreeNode(*recording_, report.node);
    return std::nullopt;
}

} // namespace agrt
