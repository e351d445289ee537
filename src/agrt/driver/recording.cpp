#include <agrt/driver/recording.hpp>

namespace agrt {

Recording::Recording(Check& checker) : check(checker), recentRows_(std::size_t{1} << recentRowBits), history_(checker) {
    const Language& language = check.language;
    std::vector<std::size_t> starts;
    for (const NonterminalInfo& nonterminal : language.nonterminals) {
        starts.push_back(fields_.size());
        for (const std::size_t attribute : nonterminal.attributes) {
            const SortInfo* const sort = language.synthesized[attribute].sort;
            const SortInfo* const plain = sort->kind == SortInfo::Kind::option ? sort->element : sort;
            fields_.push_back({check.attributeWords[attribute], plain->element != nullptr ? sort : nullptr});
        }
    }
    fieldsOf_.reserve(language.productions.size());
    for (const ProductionInfo& production : language.productions)
        fieldsOf_.emplace_back(fields_.data() + starts[production.nonterminal],
                               language.nonterminals[production.nonterminal].attributes.size());

    // Enough for most programs, since growing copies all. Room that is never used takes no memory.
    const std::size_t bytes = check.source != nullptr ? check.source->text().size() : 0;
    nodes.reserve(bytes);
    values.reserve(bytes / 2);
    mentions.reserve(bytes / 4);
    nodes.add();
}

const Lexeme* Recording::descend(const Routine& routine, const Lexeme* first, NodeRef words, int occurrence) {
    const InputHistory::Moment outer = std::exchange(entered_, history_.note(nodes.size()));
    const NodeId parent = std::exchange(check.node, nodes.add());
    const Lexeme* const end = routine(check, first, words);
    entered_ = outer;
    const NodeId child = std::exchange(check.node, parent);
    if (end != nullptr) nodes.adopt(parent, child, occurrence);
    return end;
}

NodeId Recording::enterAround(NodeId leftOperand) {
    const NodeId outer = nodes.add();
    if (entered_ != history_.now()) history_.enterAt(outer, entered_);
    nodes.adopt(outer, leftOperand, 0);
    return outer;
}

void Recording::takeChainsIn(NodeId node) { history_.enterAt(node, history_.note(nodes.size())); }

inline Word Recording::valueOf(Field field, NodeRef words) {
    Word& word = words.words()[field.word];
    // The node takes the lasting copy too, so that the parents that it is copied to need none of their own.
    if (field.toKeep != nullptr && word != pendingWord) word = check.types.keep(*field.toKeep, word);
    return word;
}

// Most nodes have the same attributes as one not long before, such as the child that they were copied from.
[[gnu::noinline]] std::uint32_t Recording::storeRow(std::span<const Field> fields, NodeRef words) {
    // A list that does not last is never at the address of one that does, so it makes a new row.
    const auto isAt = [&](std::uint32_t row) {
        if (row + fields.size() > values.size()) return false;
        Word difference = 0;
        for (const Word* known = &values[row]; const Field field : fields)
            difference |= *known++ ^ words.words()[field.word];
        return difference == 0;
    };
    if (isAt(lastRow_)) return lastRow_;
    constexpr Word goldenRatio = 0x9e3779b97f4a7c15;
    Word hash = 0;
    for (const Field field : fields) hash = std::rotl(hash, 7) + words.words()[field.word];
    std::uint32_t& recent = recentRows_[((hash ^ (hash >> 32U)) * goldenRatio) >> (64 - recentRowBits)];
    if (isAt(recent)) return lastRow_ = recent;
    lastRow_ = recent = static_cast<std::uint32_t>(values.size());
    for (const Field field : fields) values.push_back(valueOf(field, words));
    return recent;
}

void Recording::complete(NodeId node, int production, NodeRef words) {
    history_.complete(node, nodes.size());
    const std::span<const Field> fields = fieldsOf_[production];
    const auto row = fields.size() > 1 ? storeRow(fields, words) : static_cast<std::uint32_t>(values.size());
    if (fields.size() == 1) values.push_back(valueOf(fields.front(), words));
    nodes.complete(node, production, words.span(), row);
}

void Recording::declare(Entry entry) {
    if (recordOf(entry).name != 0) mentions.push_back({recordOf(entry).span, entry.bits + 1});
}

void Recording::report(NodeId node, Span where, std::string_view message) {
    reports.push_back({node, where, std::string(message), readings.size()});
}

void Recording::watch(NodeId node, int point, const SortInfo& sort, Word value, Span phrase, Entry entry) {
    const Word kept = check.types.keep(sort, value);
    const auto owner = entry.isError() ? std::nullopt : std::optional(Symbol(check, entry.bits));
    readings.push_back({node, point, {check, sort, kept}, phrase, owner});
}

} // namespace agrt
