#include <agrt/driver/recording.hpp>

#include <tuple>
#include <unordered_map>

namespace agrt {

NodeId Recording::enter(NodeId parent, int occurrence) {
    nodes.push_back({parent, occurrence});
    const auto node = static_cast<NodeId>(nodes.size() - 1);
    chainsIn_.resize(nodes.size() * check.language.chains.size());
    takeChainsIn(node);
    return node;
}

std::span<Word> Recording::chainsIn(NodeId node) {
    const std::size_t count = check.language.chains.size();
    return std::span(chainsIn_).subspan(node * count, count);
}

void Recording::takeChainsIn(NodeId node) {
    std::ranges::copy(check.globals.last(check.language.chains.size()), chainsIn(node).begin());
}

NodeId Recording::enterAround(NodeId leftOperand) {
    const NodeId outer = enter(nodes[leftOperand].parent, nodes[leftOperand].occurrence);
    std::ranges::copy(chainsIn(leftOperand), chainsIn(outer).begin());
    nodes[leftOperand].parent = outer;
    nodes[leftOperand].occurrence = 0;
    return outer;
}

inline void Recording::keep(const FieldInfo& attribute, Word word) {
    hasUnusedInputs_ |= word == pendingWord;
    values.push_back(word != pendingWord ? check.types.keep(*attribute.sort, word) : word);
}

void Recording::complete(NodeId node, int production, NodeRef words) {
    const Language& language = check.language;
    nodes[node].production = production;
    nodes[node].span = words.span();
    nodes[node].values = static_cast<std::uint32_t>(values.size());
    for (const std::size_t i : language.nonterminals[language.productions[production].nonterminal].attributes)
        keep(language.synthesized[i], words.words()[check.attributeWords[i]]);
    const Word* global = check.globals.data();
    for (const FieldInfo& attribute : language.inherited) keep(attribute, *global++);
    for (const Word* chain : std::initializer_list<const Word*>{chainsIn(node).data(), global})
        for (const FieldInfo& attribute : language.chains) keep(attribute, *chain++);
}

// A deferred node is given only the inputs that it uses. It has the others from its parent, or the node before it.
void Recording::fillUnusedInputs() {
    const Language& language = check.language;
    const std::size_t inherited = language.inherited.size();
    const std::size_t chains = language.chains.size();
    const auto inputsOf = [&](NodeId id) {
        const auto& own = language.nonterminals[language.productions[nodes[id].production].nonterminal].attributes;
        return values.data() + nodes[id].values + own.size();
    };
    std::vector<Word> current(chains);
    const auto pass = [&](Word* chain) {
        for (Word& value : current) value = *chain = *chain != pendingWord ? *chain : value, ++chain;
    };
    std::vector<std::pair<NodeId, std::uint32_t>> path{{0, 0}};
    while (!path.empty()) {
        auto& [parent, next] = path.back();
        if (next == nodes[parent].childCount) {
            if (parent != 0) pass(inputsOf(parent) + inherited + chains);
            path.pop_back();
        } else if (const NodeId child = childrenOf(parent)[next++]; nodes[child].production >= 0) {
            for (std::size_t i = 0; i < inherited; ++i)
                if (Word& input = inputsOf(child)[i]; input == pendingWord)
                    input = parent != 0 ? inputsOf(parent)[i] : 0;
            pass(inputsOf(child) + inherited);
            path.emplace_back(child, 0);
        }
    }
}

void Recording::declare(Entry entry) {
    if (recordOf(entry).name != 0) references.push_back({recordOf(entry).span, {check, entry.bits}, true});
}

void Recording::resolve(Span name, Entry entry) {
    const Reference reference{name, {check, entry.bits}, false};
    if (references.empty() || references.back().span != name || references.back().symbol != reference.symbol)
        references.push_back(reference);
}

void Recording::report(NodeId node, Span where, std::string_view message) {
    reports.push_back({node, where, std::string(message), readings.size()});
}

void Recording::watch(NodeId node, int point, const SortInfo& sort, Word value, Span phrase, Entry entry) {
    const Word kept = check.types.keep(sort, value);
    const auto owner = entry.isError() ? std::nullopt : std::optional(Symbol(check, entry.bits));
    readings.push_back({node, point, {check, sort, kept}, phrase, owner});
}

// The last declaration of a symbol stands for it, since that knows most.
void Recording::joinRedeclarations() {
    std::unordered_map<Word, Word> lastOf;
    for (auto each = references.rbegin(); each != references.rend(); ++each) {
        if (!each->declares || !each->symbol.space().redeclared) continue;
        const Word last = lastOf.try_emplace(each->symbol.word(), each->symbol.word()).first->second;
        if (const EntryRecord* const previous = previousDeclaration(recordOf(Entry{each->symbol.word()})))
            lastOf.emplace(wordFor(previous), last);
    }
    for (Reference& reference : references)
        if (const auto last = lastOf.find(reference.symbol.word()); last != lastOf.end())
            reference.symbol = {check, last->second};
}

void Recording::finish() {
    for (const Node& node : std::span(nodes).subspan(1)) ++nodes[node.parent].childCount;
    std::uint32_t next = 0;
    for (Node& node : nodes) node.firstChild = std::exchange(next, next + std::exchange(node.childCount, 0));
    children.resize(next);
    for (NodeId id = 1; id < nodes.size(); ++id) {
        Node& parent = nodes[nodes[id].parent];
        children[parent.firstChild + parent.childCount++] = id;
    }
    const auto place = [&](NodeId id) {
        return std::tuple(nodes[id].span.begin, nodes[id].span.end, nodes[id].occurrence, id);
    };
    for (const Node& node : nodes)
        if (node.childCount > 1)
            std::ranges::sort(std::span(children).subspan(node.firstChild, node.childCount), {}, place);

    if (hasUnusedInputs_) fillUnusedInputs();
    if (std::ranges::any_of(check.language.namespaces, &NamespaceInfo::redeclared)) joinRedeclarations();
    const auto key = [](const Reference& reference) {
        const EntryRecord& entry = recordOf(Entry{reference.symbol.word()});
        return std::tuple(reference.span.begin, entry.span.begin, entry.space, !reference.declares);
    };
    std::ranges::stable_sort(references, [&](const Reference& a, const Reference& b) {
        return a.span.begin != b.span.begin ? a.span.begin < b.span.begin : key(a) < key(b);
    });
    const auto repeats = std::ranges::unique(
        references, [](const Reference& a, const Reference& b) { return a.span == b.span && a.symbol == b.symbol; });
    references.erase(repeats.begin(), repeats.end());
}

std::span<const NodeId> Recording::childrenOf(NodeId node) const {
    return std::span(children).subspan(nodes[node].firstChild, nodes[node].childCount);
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
