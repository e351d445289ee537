#include <agrt/api/tree.hpp>

#include <agrt/api/occurrences.hpp>
#include <agrt/driver/recording.hpp>

namespace agrt {

namespace {

/// Those whose name covers the offset.
std::span<const Mention> mentionsAt(std::span<const Mention> all, std::uint32_t offset) {
    const auto first = std::ranges::partition_point(all, [&](Mention each) { return each.span.end <= offset; });
    return {first, std::find_if(first, all.end(), [&](Mention each) { return each.span.begin > offset; })};
}

std::string describe(const TreeNode& node) {
    return std::string(node.nonterminal()) + " : " + std::string(node.production().symbols);
}

} // namespace

Symbol TreeToken::symbol() const {
    if (symbols.empty()) throw std::logic_error("'" + std::string(text) + "' names no entry");
    return symbols.front();
}

Tree TreeNode::tree() const { return Tree(*recording_); }
Span TreeNode::span() const { return recording_->nodes.span(index_); }
std::string_view TreeNode::text() const { return recording_->check.source->text(span()); }
int TreeNode::productionIndex() const { return recording_->nodes.production(index_); }
int TreeNode::occurrenceIndex() const { return recording_->nodes.occurrence(index_); }

const ProductionInfo& TreeNode::production() const { return recording_->check.language.productions[productionIndex()]; }

std::string_view TreeNode::nonterminal() const {
    return recording_->check.language.nonterminals[production().nonterminal].name;
}

std::string_view TreeNode::occurrence() const {
    const auto above = parent();
    return above ? above->production().occurrences[occurrenceIndex()] : std::string_view();
}

std::optional<TreeNode> TreeNode::parent() const {
    const NodeId above = recording_->parentOf(index_);
    return above != 0 ? std::optional(TreeNode(*recording_, above)) : std::nullopt;
}

std::vector<TreeNode> TreeNode::children() const {
    const std::vector<NodeId> ids = recording_->childrenOf(index_);
    std::vector<TreeNode> nodes;
    nodes.reserve(ids.size());
    for (const NodeId child : ids) nodes.emplace_back(*recording_, child);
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

std::vector<TreeNode> TreeNode::childrenAt(int occurrence) const {
    std::vector<TreeNode> nodes = children();
    std::erase_if(nodes, [&](TreeNode node) { return node.occurrenceIndex() != occurrence; });
    return nodes;
}

std::optional<TreeNode> TreeNode::childAt(int occurrence) const {
    const auto& nodes = recording_->nodes;
    for (NodeId child = nodes.lastChild(index_); child != 0; child = nodes.previous(child))
        if (nodes.occurrence(child) == occurrence) return TreeNode(*recording_, child);
    return std::nullopt;
}

std::vector<TreeToken> TreeNode::tokensAt(int occurrence) const {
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
        if (items[i].occurrence != occurrence) continue;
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

Value TreeNode::attributeAt(std::size_t index) const {
    const Language& language = recording_->check.language;
    const FieldInfo& attribute =
        language.synthesized[language.nonterminals[production().nonterminal].attributes[index]];
    return {recording_->check, *attribute.sort, recording_->values[recording_->nodes.values(index_) + index]};
}

Value TreeNode::inputAt(std::size_t index) const { return recording_->inputOf(index_, index, false); }

Value TreeNode::chainOutAt(std::size_t index) const {
    return recording_->inputOf(index_, recording_->check.language.inherited.size() + index, true);
}

std::vector<NamedValue> TreeNode::attributes() const {
    const Language& language = recording_->check.language;
    std::vector<NamedValue> values;
    for (const std::size_t attribute : language.nonterminals[production().nonterminal].attributes)
        values.push_back({language.synthesized[attribute].name, attributeAt(values.size())});
    return values;
}

std::vector<NamedValue> TreeNode::inputs() const {
    const Language& language = recording_->check.language;
    std::vector<NamedValue> values;
    for (const auto attributes : {language.inherited, language.chains})
        for (const FieldInfo& attribute : attributes) values.push_back({attribute.name, inputAt(values.size())});
    return values;
}

std::vector<NamedValue> TreeNode::chainsOut() const {
    std::vector<NamedValue> values;
    for (const FieldInfo& chain : recording_->check.language.chains)
        values.push_back({chain.name, chainOutAt(values.size())});
    return values;
}

std::optional<Value> TreeNode::attribute(std::string_view name) const {
    const Language& language = recording_->check.language;
    const auto own = language.nonterminals[production().nonterminal].attributes;
    for (std::size_t i = 0; i < own.size(); ++i)
        if (language.synthesized[own[i]].name == name) return attributeAt(i);
    std::size_t input = 0;
    for (const auto attributes : {language.inherited, language.chains})
        for (const FieldInfo& attribute : attributes) {
            if (attribute.name == name) return inputAt(input);
            ++input;
        }
    return std::nullopt;
}

Value TreeNode::operator[](std::string_view name) const {
    if (const auto value = attribute(name)) return *value;
    throw std::logic_error(std::string(nonterminal()) + " has no attribute " + std::string(name));
}

const Language& Tree::language() const { return recording_->check.language; }

std::optional<TreeNode> Tree::root() const {
    const auto top = recording_->childrenOf(0);
    return top.empty() ? std::nullopt : std::optional(TreeNode(*recording_, top.front()));
}

std::optional<TreeNode> Tree::nodeAt(Span span) const {
    for (NodeId node = 0;;) {
        const NodeId child = recording_->childFrom(node, span.begin);
        if (child == 0 || !recording_->nodes.span(child).covers(span))
            return node != 0 ? std::optional(TreeNode(*recording_, node)) : std::nullopt;
        node = child;
    }
}

std::span<const Reference> Tree::references() const { return recording_->references(); }

std::span<const Reference> Tree::referencesAt(std::uint32_t offset) const {
    const std::span<const Mention> found = mentionsAt(recording_->mentions, offset);
    return references().subspan(found.data() - recording_->mentions.data(), found.size());
}

std::vector<Symbol> Tree::symbolsAt(std::uint32_t offset) const {
    std::vector<Symbol> found;
    for (const Mention mention : mentionsAt(recording_->mentions, offset))
        found.emplace(mention.declares() ? found.begin() : found.end(), recording_->check, mention.entry().bits);
    return found;
}

std::span<const Symbol> Tree::choices() const { return recording_->choices; }

std::vector<Symbol> Tree::symbols() const {
    std::vector<Symbol> declared;
    for (const Mention mention : recording_->mentions)
        if (const Symbol symbol(recording_->check, mention.entry().bits);
            mention.declares() && symbol.declaration() == mention.span)
            declared.push_back(symbol);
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
