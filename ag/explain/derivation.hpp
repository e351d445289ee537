#pragma once

#include "ag/explain/origins.hpp"
#include "ag/explain/phrasing.hpp"

#include <agrt/api/check.hpp>

namespace ag::explain {

/// A value and where it came from.
struct Fact {
    std::string label;                 ///< "E1.type"
    std::optional<ValueText> value;    ///< Nothing for a check.
    std::optional<agrt::Span> subject; ///< The phrase that it is of, or the name that was declared.
    std::string remark{};              ///< "declared"
    int step = absent;                 ///< The rule that gave it.
};

/// One use of a rule.
struct Step {
    std::optional<agrt::TreeNode> node;
    std::string heading; ///< "S@while", or the alternative if it has no label.
    std::string rule;
    std::string place;                 ///< "stmt.ag:84"
    std::vector<std::string> failures; ///< The checks that reported something.
    std::vector<Fact> reads;
};

/// A rule that loops may read thousands of values. Past these, only one that is at fault is shown at once.
inline constexpr std::size_t maxReads = 16;

/// The derivations in one program, which was checked with the watches and the tree. Steps are worked out on demand.
class Derivations {
public:
    Derivations(const Spec& spec, const Watches& watches, TypeHistory& history, agrt::Result result);

    [[nodiscard]] const agrt::Result& result() const { return result_; }
    /// A place in one of the files, as a span of the tree.
    [[nodiscard]] agrt::Span inTree(const agrt::Location& where) const {
        const std::uint32_t start = result_.offsetOf(where.source->name());
        return {start + where.span.begin, start + where.span.end};
    }
    [[nodiscard]] const TypeHistory& history() const { return history_; }
    /// Steps are numbered as facts first name them.
    [[nodiscard]] int stepCount() const { return static_cast<int>(origins_.size()); }
    Step step(int number);

    std::vector<Fact> outputsOf(agrt::TreeNode node);
    std::vector<Fact> inputsOf(agrt::TreeNode node);
    /// The rules of the node that only check.
    std::vector<Fact> checksOf(agrt::TreeNode node);
    std::vector<Fact> attributesOf(agrt::Symbol entry);
    /// Nothing for a diagnostic that no rule is behind, such as a syntax error.
    std::vector<Fact> causesOf(const agrt::Diagnostic& diagnostic);

private:
    [[nodiscard]] const Point& pointOf(std::size_t reading) const { return watches_.points[readings_[reading].point]; }
    [[nodiscard]] std::span<const std::size_t> readingsAt(agrt::TreeNode node) const;
    [[nodiscard]] std::vector<std::size_t> readingsOf(agrt::TreeNode node, int rule) const;
    /// The node's readings, without those among the check's first so many.
    [[nodiscard]] std::span<const std::size_t> readingsSince(agrt::TreeNode node, std::size_t count) const;
    /// The rule that was running just before these readings of a node.
    [[nodiscard]] std::optional<int> ruleOf(std::span<const std::size_t> later) const;
    [[nodiscard]] int attributeNamed(std::string_view name) const;
    Fact factOf(agrt::TreeNode node, const agrt::Reading& reading);
    Fact entryFact(std::string label, agrt::Symbol entry, const agrt::NamedValue& attribute);
    Fact inputFact(agrt::TreeNode node, const agrt::NamedValue& input);
    void addReads(Step& step, int rule);
    void addUses(Step& step, int rule, const std::vector<agrt::Type>& made);
    Step declarationStep(const Origin& origin);
    std::vector<Fact> causesOfDuplicate(const agrt::Diagnostic& diagnostic);
    std::vector<Fact> causesOfCycle(agrt::Span span);
    int numberOf(const std::optional<Origin>& origin);

    const Spec& spec_;
    const Watches& watches_;
    TypeHistory& history_;
    agrt::Result result_;
    Origins finder_;
    std::vector<agrt::Reading> readings_;
    std::vector<std::size_t> byNode_; ///< Indices of the readings, sorted by node.
    std::vector<Origin> origins_;
    std::map<std::tuple<std::uint32_t, int, int, std::uint32_t, bool>, int> numbers_;
};

} // namespace ag::explain
