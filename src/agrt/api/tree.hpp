#pragma once

#include <agrt/host/references.hpp>
#include <agrt/values/token.hpp>

namespace agrt {

struct Recording;
class Tree;

/// A token of the checked program.
struct TreeToken {
    Span span;
    std::string_view text;
    /// What it declares, and then what it was found to mean: several if it is overloaded, and none if it is no name.
    std::vector<Symbol> symbols;

    /// The first of them. Throws std::logic_error if there is none.
    [[nodiscard]] Symbol symbol() const;
};

/// One use of a production in the checked program. It lives as long as the Result that it came from.
class TreeNode {
public:
    TreeNode(const Recording& recording, std::uint32_t index) : recording_(&recording), index_(index) {}

    [[nodiscard]] Tree tree() const;
    /// Distinct for each node of a tree.
    [[nodiscard]] std::uint32_t id() const { return index_; }
    [[nodiscard]] Span span() const;
    [[nodiscard]] std::string_view text() const;
    /// An index in Language::productions.
    [[nodiscard]] int productionIndex() const;
    [[nodiscard]] const ProductionInfo& production() const;
    [[nodiscard]] std::string_view nonterminal() const;
    /// The `@label` of its alternative, without the `@`; empty if there is none.
    [[nodiscard]] std::string_view label() const { return production().label; }
    /// Its place among the occurrences of its parent's production, and the name there; -1 and empty for the root.
    [[nodiscard]] int occurrenceIndex() const;
    [[nodiscard]] std::string_view occurrence() const;

    [[nodiscard]] std::optional<TreeNode> parent() const;
    /// Its nonterminals, in source order.
    [[nodiscard]] std::vector<TreeNode> children() const;
    /// Its own tokens, without those of its children.
    [[nodiscard]] std::vector<Lexeme> tokens() const;

    // By the name of an occurrence, such as `E1` or `op`. Each throws std::logic_error if the alternative has no such
    // name, and `child` and `token` also unless it matched exactly once.
    [[nodiscard]] TreeNode child(std::string_view name) const;
    [[nodiscard]] TreeToken token(std::string_view name) const;
    /// For an optional or repeated occurrence.
    [[nodiscard]] std::vector<TreeNode> children(std::string_view name) const {
        return childrenAt(occurrenceNamed(name));
    }
    [[nodiscard]] std::vector<TreeToken> tokens(std::string_view name) const { return tokensAt(occurrenceNamed(name)); }

    /// The syn attributes of its nonterminal.
    [[nodiscard]] std::vector<NamedValue> attributes() const;
    /// The inh and chain values that came into it.
    [[nodiscard]] std::vector<NamedValue> inputs() const;
    /// The chain values that went out of it.
    [[nodiscard]] std::vector<NamedValue> chainsOut() const;
    /// One of `attributes`, or else of `inputs`.
    [[nodiscard]] std::optional<Value> attribute(std::string_view name) const;
    /// The same, but throws std::logic_error if there is none.
    [[nodiscard]] Value operator[](std::string_view name) const;

    // By an index in ProductionInfo::occurrences, or in the three lists above, which must be in range.
    /// For an occurrence that is not repeated.
    [[nodiscard]] std::optional<TreeNode> childAt(int occurrence) const;
    [[nodiscard]] std::vector<TreeNode> childrenAt(int occurrence) const;
    [[nodiscard]] std::vector<TreeToken> tokensAt(int occurrence) const;
    [[nodiscard]] Value attributeAt(std::size_t index) const;
    [[nodiscard]] Value inputAt(std::size_t index) const;
    [[nodiscard]] Value chainOutAt(std::size_t index) const;

    friend bool operator==(const TreeNode&, const TreeNode&) = default;

private:
    [[nodiscard]] int occurrenceNamed(std::string_view name) const;
    void requireOne(std::size_t count, std::string_view name) const;

    const Recording* recording_;
    std::uint32_t index_;
};

/// The typed syntax tree of one check.
class Tree {
public:
    explicit Tree(const Recording& recording) : recording_(&recording) {}

    [[nodiscard]] const Language& language() const;
    /// Nothing if the program could not be parsed, even with repairs.
    [[nodiscard]] std::optional<TreeNode> root() const;
    /// One for each file of a project that could be parsed.
    [[nodiscard]] std::vector<TreeNode> roots() const { return TreeNode(*recording_, 0).children(); }
    /// The smallest node that covers the span.
    [[nodiscard]] std::optional<TreeNode> nodeAt(Span span) const;
    /// In source order. An overloaded name has one for each candidate.
    [[nodiscard]] std::span<const Reference> references() const;
    /// The references whose name covers the offset.
    [[nodiscard]] std::span<const Reference> referencesAt(std::uint32_t offset) const;
    /// What the name that covers the offset declares, and then what it means.
    [[nodiscard]] std::vector<Symbol> symbolsAt(std::uint32_t offset) const;
    /// The program's own entries, in source order. One that is declared again is here once, as its last declaration.
    [[nodiscard]] std::vector<Symbol> symbols() const;
    /// The entries that the look-ups of the name at CheckOptions::choicesAt could have found, nearest scope first.
    [[nodiscard]] std::span<const Symbol> choices() const;
    /// The node whose rules reported the diagnostic that has this span and message.
    [[nodiscard]] std::optional<TreeNode> reporter(Span span, std::string_view message) const;
    /// In the order of evaluation. Printing a value may add to them.
    [[nodiscard]] std::span<const Reading> readings() const;
    /// How many readings there were when that diagnostic was reported.
    [[nodiscard]] std::size_t readingsBefore(Span span, std::string_view message) const;

private:
    const Recording* recording_;
};

} // namespace agrt
