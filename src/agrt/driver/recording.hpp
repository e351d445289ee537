#pragma once

#include <agrt/check/check.hpp>
#include <agrt/host/references.hpp>
#include <agrt/host/value.hpp>

#include <mutex>

namespace agrt {

/// The observer that builds the typed tree.
struct Recording final : Observer {
    struct Node {
        NodeId parent;
        int occurrence;
        int production = -1;
        Span span{};
        std::uint32_t values = 0; ///< Where its syn attributes start; then come its inputs and its chains out.
        std::uint32_t firstChild = 0;
        std::uint32_t childCount = 0;
    };
    struct Report {
        NodeId node;
        Span where;
        std::string message;
        std::size_t readingsBefore;
    };

    explicit Recording(Check& checker) : check(checker) {}

    NodeId enter(NodeId parent, int occurrence) override;
    NodeId enterAround(NodeId leftOperand) override;
    void takeChainsIn(NodeId node) override;
    void complete(NodeId node, int production, NodeRef words) override;
    void declare(Entry entry) override;
    void resolve(Span name, Entry entry) override;
    void report(NodeId node, Span where, std::string_view message) override;
    void offer(Entry entry) override { choices.emplace_back(check, entry.bits); }
    void watch(NodeId node, int point, const SortInfo& sort, Word value, Span phrase, Entry entry) override;

    /// Links children to parents and puts all in source order.
    void finish();
    [[nodiscard]] std::span<const NodeId> childrenOf(NodeId node) const;
    /// Scanned when first asked for, unless error recovery has set `repaired`.
    [[nodiscard]] const std::vector<Lexeme>& tokens() const;

    Check& check;
    LargeVector<Node> nodes{Node{0, -1}}; ///< Node 0 has the root as its child.
    LargeVector<Word> values;
    LargeVector<NodeId> children;
    LargeVector<Reference> references;
    std::vector<Report> reports;
    std::vector<Symbol> choices;
    std::vector<Reading> readings;
    mutable std::vector<Lexeme> repaired;

private:
    void keep(const FieldInfo& attribute, Word word);
    [[nodiscard]] std::span<Word> chainsIn(NodeId node);
    void fillUnusedInputs();
    void joinRedeclarations();

    LargeVector<Word> chainsIn_; ///< By node and chain.
    bool hasUnusedInputs_ = false;

    mutable std::once_flag scanned_;
};

} // namespace agrt
