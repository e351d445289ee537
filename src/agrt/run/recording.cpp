#include <agrt/run/recording.hpp>

#include <tuple>

namespace agrt {

NodeId Recording::enter(NodeId parent, int occurrence) {
    nodes.push_back({parent, occurrence});
    return static_cast<NodeId>(nodes.size() - 1);
}

NodeId Recording::enterAround(NodeId leftOperand) {
    const NodeId outer = enter(nodes[leftOperand].parent, nodes[leftOperand].occurrence);
    nodes[leftOperand].parent = outer;
    nodes[leftOperand].occurrence = 0;
    return outer;
}

inline void Recording::keep(const FieldInfo& attribute, const void* words, std::size_t index) {
    Word word = 0;
    std::memcpy(&word, static_cast<const std::byte*>(words) + index * sizeof word, sizeof word);
    values.push_back(evaluator.types.keep(*attribute.sort, word));
}

void Recording::complete(NodeId node, const Completion& completion) {
    const Language& language = evaluator.language;
    nodes[node].production = completion.production;
    nodes[node].span = completion.span;
    nodes[node].values = static_cast<std::uint32_t>(values.size());
    for (const std::size_t i :
         language.nonterminals[language.productions[completion.production].nonterminal].attributes)
        keep(language.synthesized[i], completion.synthesized, i);
    for (std::size_t i = 0; i < language.inherited.size(); ++i) keep(language.inherited[i], completion.inherited, i);
    for (const void* chains : {completion.chainsIn, completion.chainsOut})
        for (std::size_t i = 0; i < language.chains.size(); ++i) keep(language.chains[i], chains, i);
}

void Recording::declare(Entry entry) {
    if (recordOf(entry).name != 0) references.push_back({recordOf(entry).span, {evaluator, entry.bits}, true});
}

void Recording::resolve(Span name, Entry entry) {
    const Reference reference{name, {evaluator, entry.bits}, false};
    if (references.empty() || references.back().span != name || references.back().symbol != reference.symbol)
        references.push_back(reference);
}

void Recording::report(NodeId node, Span where, std::string_view message) {
    reports.push_back({node, where, std::string(message), readings.size()});
}

void Recording::watch(NodeId node, int point, Word value, Span phrase, Entry entry) {
    const SortInfo& sort = *evaluator.options.watched[point];
    const Word kept = evaluator.types.keep(sort, value);
    const auto owner = entry.isError() ? std::nullopt : std::optional(Symbol(evaluator, entry.bits));
    readings.push_back({node, point, {evaluator, sort, kept}, phrase, owner});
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
        if (repaired.empty())
            repaired = scanAll(*evaluator.language.lexicon, evaluator.source->text(), evaluator.texts);
        // An empty token lies as much in the phrase before it as in the one after.
        const LineTokens& lines = evaluator.language.lexicon->lines;
        std::erase_if(repaired,
                      [&](const Lexeme& token) { return token.span.size() == 0 && lines.include(token.kind); });
    });
    return repaired;
}

} // namespace agrt
