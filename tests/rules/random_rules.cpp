#include "tests/rules/random_rules.hpp"

#include <fmt/format.h>

namespace rules_test {

namespace {

using Form = Expression::Form;
using Count = Child::Count;
using Name = Alternative::Name;

/// No spec is circular, since `a`, `i` and `k` flow from left to right and do not read `b` or `j`. Programs can be.
class RuleMaker {
public:
    explicit RuleMaker(unsigned seed) : dice_(seed), rarity_(3 + below(dice_, 12)), leftwards_(seed % 3 != 0) {}

    Rules rulesFor(const Alternative& alternative) {
        alternative_ = &alternative;
        const int all = static_cast<int>(alternative.children.size());
        Rules rules;
        rules.outputs['a'] = rule(early(all));
        rules.outputs['b'] = rule(late(true));
        if (chance(3)) rules.outputs['k'] = rule(early(all));
        if (alternative.name > Name::used) rules.outputs['v'] = rule(chance(2) ? early(all) : late(true));
        for (int child = 0; child < all; ++child) {
            const Child& own = alternative.children[child];
            if (own.isLeftOperand) continue;
            const int before = own.count == Count::many ? 0 : child;
            if (chance(3)) rules.inputs[{child, 'i'}] = rule(early(before));
            if (chance(5) && (own.count != Count::many || child == 0)) rules.inputs[{child, 'k'}] = rule(early(before));
            if (chance(3)) rules.inputs[{child, 'j'}] = rule(leftwards_ && chance(2) ? late(false) : early(before));
        }
        std::vector<Read> anything = late(true);
        anything.push_back({'b'});
        if (alternative.name != Name::none) anything.insert(anything.end(), 4, {'v'});
        for (int count = below(dice_, 3); count > 0; --count)
            rules.checks.push_back({pick(anything), pick(anything), condition(2)});
        return rules;
    }

private:
    bool chance(int oneIn) { return below(dice_, oneIn) == 0; }
    Read pick(const std::vector<Read>& reads) { return reads[below(dice_, reads.size())]; }

    std::vector<Read> early(int children) {
        std::vector<Read> reads{{'i'}};
        if (chance(2)) reads.push_back({'k'});
        for (int child = 0; child < children; ++child)
            reads.insert(reads.end(), {{'a', child}, {chance(3) ? 'k' : 'a', child}});
        if (alternative_->name == Name::used && chance(rarity_ / 3)) reads.insert(reads.end(), 2, {'v'});
        return reads;
    }

    std::vector<Read> late(bool withOutputs) {
        const int all = static_cast<int>(alternative_->children.size());
        std::vector<Read> reads = early(all);
        reads.insert(reads.end(), {{'a'}, {'j'}});
        for (int child = 0; withOutputs && child < all; ++child) reads.push_back({'b', child});
        return reads;
    }

    Rule rule(const std::vector<Read>& reads) { return {pick(reads), pick(reads), number(2)}; }

    Expression number(int depth) {
        if (chance(8 * rarity_)) return {Form::error, ++messages_};
        if (depth == 0 || chance(3))
            return chance(4) ? Expression{Form::number, below(dice_, 100)} : Expression{chance(2) ? Form::x : Form::y};
        if (chance(2)) return {Form::mix, 0, {number(depth - 1), number(depth - 1)}};
        return {Form::choice, 0, {condition(depth - 1), number(depth - 1), number(depth - 1)}};
    }

    Expression condition(int depth) {
        if (depth == 0 || chance(2)) return {Form::less, ++messages_, {number(0), number(depth)}};
        if (chance(4)) return {Form::negation, ++messages_, {condition(depth - 1)}};
        return {chance(2) ? Form::both : Form::either, ++messages_, {condition(depth - 1), condition(depth - 1)}};
    }

    std::mt19937 dice_;
    int rarity_;
    bool leftwards_;
    const Alternative* alternative_ = nullptr;
    int messages_ = 0;
};

std::string spell(const Expression& expression) {
    const auto operand = [&](int index) { return spell(expression.operands[index]); };
    switch (expression.form) {
    case Form::number: return std::to_string(expression.number);
    case Form::x: return "x";
    case Form::y: return "y";
    case Form::mix: return fmt::format("mix({}, {})", operand(0), operand(1));
    case Form::choice: return fmt::format("({} ? {} : {})", operand(0), operand(1), operand(2));
    case Form::error: return fmt::format("int(error \"{}\")", expression.number);
    case Form::less: return fmt::format("({} < {})", operand(0), operand(1));
    case Form::both: return fmt::format("({} && {})", operand(0), operand(1));
    case Form::either: return fmt::format("({} || {})", operand(0), operand(1));
    case Form::negation: break;
    }
    return "!" + operand(0);
}

std::string spell(const Alternative& alternative, Read read) {
    if (read.child < 0)
        return fmt::format("{}.{}", read.attribute == 'v' ? "id" : alternative.nonterminal, read.attribute);
    const Child& child = alternative.children[read.child];
    return fmt::format(fmt::runtime(child.count == Count::one    ? "{}.{}"
                                    : child.count == Count::many ? "sum({}.{})"
                                                                 : "({}.{} ?? 0)"),
                       child.name, read.attribute);
}

std::string spell(const Alternative& alternative, const Rule& rule) {
    return fmt::format("(let x = {} in let y = {} in {})", spell(alternative, rule.x), spell(alternative, rule.y),
                       spell(rule.result));
}

} // namespace

const std::vector<Alternative>& alternatives() {
    static const std::vector<Alternative> all{
        {"B", "'{' S* '}'", {{"S", "S", Count::many}}},
        {"S", "'var' id E ';'", {{"E", "E"}}, Name::declared},
        {"S", "'fun' id E ';'", {{"E", "E"}}, Name::hoisted},
        {"S", "'rec' id E ';'", {{"E", "E"}}, Name::recursive},
        {"S", "'two' E1 ',' E2 ';'", {{"E1", "E"}, {"E2", "E"}}},
        {"S", "'two' E1 ';'", {{"E1", "E"}}},
        {"S", "'opt' E? ';'", {{"E", "E", Count::optional}}},
        {"S", "'mix' ('#' E | '@' T)* ';'", {{"E", "E", Count::many}, {"T", "T", Count::many}}},
        {"S", "B", {{"B", "B"}}},
        {"E", "T", {{"T", "T"}}},
        {"E", "E1 '+' T", {{"E1", "E", Count::one, true}, {"T", "T"}}},
        {"T", "'0'"},
        {"T", "id", {}, Name::used},
        {"T", "'(' E ')'", {{"E", "E"}}},
        {"T", "'[' B ']'", {{"B", "B"}}},
    };
    return all;
}

RandomSpec::RandomSpec(unsigned seed) : hoists(seed % 2 == 1) {
    RuleMaker maker(seed);
    for (const Alternative& alternative : alternatives()) rules.push_back(maker.rulesFor(alternative));
}

std::string RandomSpec::text(const std::string& language) const {
    std::string text = "language " + language + R"(;
token id = /[p-z]/;
skip / /;
syn a: Int; syn b: Int; inh i: Int = 1; inh j: Int = 2; chain k: Int = 3;
names vars { v: Int; }
fn mix(m: Int, n: Int): Int = (3 * m + n) % 100;
fn int(n: Int): Int = n;
)";
    for (std::size_t index = 0; index < rules.size(); ++index) {
        const Alternative& own = alternatives()[index];
        const bool isFirst = index == 0 || alternatives()[index - 1].nonterminal != own.nonterminal;
        text += fmt::format("{} {} {{\n", !isFirst ? "  |" : (index == 0 ? "" : ";\n") + own.nonterminal + " :",
                            own.symbols);
        if (index == 0) text += "    scope;\n";
        if (own.name > Name::used)
            text += own.name == Name::recursive           ? "    declare id from E;\n"
                    : own.name == Name::hoisted && hoists ? "    declare id hoisted;\n"
                                                          : "    declare id;\n";
        for (const auto& [attribute, rule] : rules[index].outputs)
            text += fmt::format("    {} = {};\n", spell(own, Read{attribute}), spell(own, rule));
        for (const auto& [target, rule] : rules[index].inputs)
            text += fmt::format("    {}.{} = {};\n", own.children[target.first].name, target.second, spell(own, rule));
        for (const Rule& check : rules[index].checks)
            text += fmt::format("    require {} else \"{}\";\n", spell(own, check), check.result.number);
        text += "  }\n";
    }
    return text + ";\n";
}

} // namespace rules_test
