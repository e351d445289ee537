#include "tests/rules/naive_evaluator.hpp"

#include <algorithm>
#include <optional>

namespace rules_test {

namespace {

/// Nothing is the error value. A condition is 0 or 1.
using Value = std::optional<long>;
/// The chain as it goes out; `k` is the one that comes in.
constexpr char chainOut = 'K';

struct Cycle {};

class Evaluator {
public:
    explicit Evaluator(const RandomSpec& spec) : spec_(spec) {}

    Outcome run(const RandomProgram& program) {
        for (const Node& node : program.nodes) {
            std::string& line = outcome_.values.emplace_back();
            for (const char attribute : {'a', 'b', 'i', 'j', 'k', chainOut}) {
                const Value value = get(node, attribute);
                line += (value ? std::to_string(*value) : "?") + " ";
            }
            const Rules& rules = spec_.rules[node.alternative];
            if (rules.outputs.contains('v')) get(node, 'v');
            for (const auto& [target, rule] : rules.inputs) apply(node, rule);
            for (const Rule& check : rules.checks)
                if (apply(node, check) == 0) outcome_.errors.emplace(node.begin, std::to_string(check.result.number));
        }
        return std::move(outcome_);
    }

private:
    Value get(const Node& node, char attribute) {
        const std::pair key(&node, attribute);
        if (const auto known = values_.find(key); known != values_.end()) return known->second;
        if (!begun_.insert(key).second) throw Cycle{};
        const Value value = compute(node, attribute);
        return values_[key] = value;
    }

    Value compute(const Node& node, char attribute) {
        const Rules& rules = spec_.rules[node.alternative];
        if (attribute == chainOut)
            return rules.outputs.contains('k') ? apply(node, rules.outputs.at('k')) : chainBefore(node, nullptr);
        if (attribute == 'a' || attribute == 'b' || attribute == 'v') return apply(node, rules.outputs.at(attribute));
        if (node.parent == nullptr) return attribute - 'i' + 1;
        if (attribute == 'k') return chainBefore(*node.parent, &node);
        const auto& inputs = spec_.rules[node.parent->alternative].inputs;
        const auto rule = inputs.find({node.occurrence, attribute});
        return rule != inputs.end() ? apply(*node.parent, rule->second) : get(*node.parent, attribute);
    }

    /// Before the child or, if that is null, after all. A rule sets the chain even for a child that is absent.
    Value chainBefore(const Node& node, const Node* child) {
        const std::vector<Child>& kinds = alternatives()[node.alternative].children;
        const auto groupOf = [&](int occurrence) {
            return kinds[occurrence].count == Child::Count::many ? 0 : occurrence;
        };
        const auto place = std::ranges::find(node.children, child);
        const Node* const previous = place != node.children.begin() ? place[-1] : nullptr;
        const auto& inputs = spec_.rules[node.alternative].inputs;
        for (int group = child != nullptr ? groupOf(child->occurrence) : static_cast<int>(kinds.size()) - 1;
             group > (previous != nullptr ? groupOf(previous->occurrence) : -1); --group)
            if (const auto rule = inputs.find({group, 'k'}); rule != inputs.end()) return apply(node, rule->second);
        return previous != nullptr ? get(*previous, chainOut) : get(node, 'k');
    }

    [[nodiscard]] bool isVisible(const Node& declaration, const Node& use) const {
        const Alternative::Name kind = alternatives()[declaration.alternative].name;
        if (kind == Alternative::Name::hoisted && spec_.hoists) return true;
        return use.nameAt >= (kind == Alternative::Name::recursive ? declaration.nameAt : declaration.end);
    }

    Value lookUp(const Node& use) {
        for (const Node* block = &use; block != nullptr; block = block->parent)
            for (const Node* each : block->children)
                if (block->alternative == 0 && each->name == use.name && isVisible(*each, use)) return get(*each, 'v');
        outcome_.errors.emplace(use.nameAt, "unknown-name");
        return {};
    }

    Value read(const Node& node, Read what) {
        if (what.attribute == 'v' && alternatives()[node.alternative].name == Alternative::Name::used)
            return lookUp(node);
        if (what.child < 0) return get(node, what.attribute);
        Value sum = 0;
        for (const Node* child : node.children) {
            if (child->occurrence != what.child) continue;
            const Value each = get(*child, what.attribute == 'k' ? chainOut : what.attribute);
            sum = sum && each ? Value(*sum + *each) : Value();
        }
        return sum;
    }

    Value apply(const Node& node, const Rule& rule) {
        const Value x = read(node, rule.x);
        const Value y = read(node, rule.y);
        return evaluate(rule.result, node, x, y);
    }

    Value evaluate(const Expression& expression, const Node& node, Value x, Value y) {
        using Form = Expression::Form;
        const auto operand = [&](int index) { return evaluate(expression.operands[index], node, x, y); };
        if (expression.form == Form::error) outcome_.errors.emplace(node.begin, std::to_string(expression.number));
        if (expression.operands.empty())
            return expression.form == Form::number ? expression.number
                   : expression.form == Form::x    ? x
                   : expression.form == Form::y    ? y
                                                   : Value();

        const Value left = operand(0);
        if (expression.form == Form::choice) return left ? operand(*left != 0 ? 1 : 2) : left;
        if (expression.form == Form::negation) return left ? Value(1 - *left) : left;
        const long deciding = expression.form == Form::either ? 1 : 0;
        const bool isLogic = expression.form == Form::both || expression.form == Form::either;
        if (isLogic && left == deciding) return left;
        const Value right = operand(1);
        if (isLogic && right == deciding) return right;
        if (!left || !right) return {};
        return isLogic ? *right : expression.form == Form::less ? long{*left < *right} : (3 * *left + *right) % 100;
    }

    const RandomSpec& spec_;
    Outcome outcome_;
    std::map<std::pair<const Node*, char>, Value> values_;
    std::set<std::pair<const Node*, char>> begun_;
};

} // namespace

Outcome evaluateNaively(const RandomSpec& spec, const RandomProgram& program) {
    try {
        return Evaluator(spec).run(program);
    } catch (const Cycle&) {
        return {.hasCycle = true};
    }
}

} // namespace rules_test
