#pragma once

#include <agrt/driver/input_history.hpp>
#include <agrt/driver/mentions.hpp>
#include <agrt/driver/node_store.hpp>
#include <agrt/host/references.hpp>

#include <mutex>
#include <unordered_map>

namespace agrt {

/// The observer that builds the typed tree.
struct Recording final : Observer {
    struct Report {
        NodeId node;
        Span where;
        std::string message;
        std::size_t readingsBefore;
    };

    explicit Recording(Check& checker);

    const Lexeme* descend(const Routine& routine, const Lexeme* first, NodeRef words, int occurrence) override;
    NodeId enterAround(NodeId leftOperand) override;
    void takeChainsIn(NodeId node) override;
    void complete(NodeId node, int production, NodeRef words) override;
    void declare(Entry entry) override;
    void resolve(Span name, Entry entry) override { mentions.push_back({name, entry.bits}); }
    void report(NodeId node, Span where, std::string_view message) override;
    void offer(Entry entry) override { choices.emplace_back(check, entry.bits); }
    void watch(NodeId node, int point, const SortInfo& sort, Word value, Span phrase, Entry entry) override;

    void finish() { putInOrder(mentions, check.language); }

    [[nodiscard]] NodeId parentOf(NodeId node) const;
    /// In source order.
    [[nodiscard]] std::vector<NodeId> childrenOf(NodeId node) const;
    /// The last child that starts at or before the offset, or 0.
    [[nodiscard]] NodeId childFrom(NodeId node, std::uint32_t offset) const;
    /// The value of an inh or chain attribute as it came into the node or, for a chain, as it went out.
    [[nodiscard]] Value inputOf(NodeId node, std::size_t global, bool out) const;
    [[nodiscard]] const LargeVector<Reference>& references() const;
    /// Scanned when first asked for, unless error recovery has set `repaired`.
    [[nodiscard]] const std::vector<Lexeme>& tokens() const;

    Check& check;
    NodeStore nodes;          ///< Node 0 has the roots as its children.
    LargeVector<Word> values; ///< Nodes may share theirs.
    LargeVector<Mention> mentions;
    std::vector<Report> reports;
    std::vector<Symbol> choices;
    std::vector<Reading> readings;
    mutable std::vector<Lexeme> repaired;

private:
    /// A syn attribute in a node's words.
    struct Field {
        std::size_t word;
        const SortInfo* toKeep; ///< Null if its values are all in the word.
    };

    static constexpr unsigned recentRowBits = 13;

    [[nodiscard]] Word valueOf(Field field, NodeRef words);
    std::uint32_t storeRow(std::span<const Field> fields, NodeRef words);
    [[nodiscard]] std::vector<Word> inputsOfAll(std::size_t global) const;

    std::vector<Field> fields_;
    std::vector<std::span<const Field>> fieldsOf_; ///< By production.
    std::vector<std::uint32_t> recentRows_;        ///< Where attributes start in `values`, by their hash.
    std::uint32_t lastRow_ = 0;
    InputHistory history_;
    InputHistory::Moment entered_ = 0; ///< Of the innermost routine.

    // Worked out when first asked for.
    mutable std::once_flag scanned_;
    mutable LargeVector<NodeId> parents_;
    mutable LargeVector<Reference> references_;
    mutable std::unordered_map<NodeId, std::vector<NodeId>> manyChildren_;
    mutable std::unordered_map<std::size_t, std::vector<Word>> filledInputs_;
};

} // namespace agrt
