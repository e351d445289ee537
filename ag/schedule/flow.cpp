#include "ag/schedule/flow.hpp"

#include "ag/codes.hpp"
#include "ag/schedule/steps.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

using Op = Term::Op;
using Role = Flow::Value::Kind;

class FlowBuilder {
public:
    FlowBuilder(const Spec& spec, const Facts& facts, const Production& production)
        : spec_(spec), facts_(facts), production_(production) {}

    Flow run() {
        for (int i = 0; const Rule& rule : production_.rules) {
            add(Role::rule, i++, rule.term);
            for (const Term* lazy : lazyArguments(spec_, rule.term)) {
                add(Role::lazy, static_cast<int>(lazies_.size()), *lazy);
                lazies_.push_back(lazy);
            }
        }
        for (int i = 0; i < std::ssize(production_.scopes); ++i)
            if (production_.scopes[i].base) add(Role::base, i, *production_.scopes[i].base);
        for (int i = 0, count = static_cast<int>(flow_.values.size()); i < count; ++i) read(i, *flow_.values[i].term);
        connectAttributes();
        return std::move(flow_);
    }

private:
    int value(Role kind, int index, int attribute = absent) {
        const auto [known, isNew] = flow_.numbers.try_emplace({kind, index, attribute}, flow_.values.size());
        if (isNew) flow_.values.push_back({kind, index, attribute});
        return known->second;
    }

    void add(Role kind, int index, const Term& term) {
        const int added = value(kind, index);
        flow_.values[added].term = &term;
    }

    void need(int user, int needed) {
        if (needed != absent) flow_.values[user].needs.push_back(needed);
    }

    [[nodiscard]] int ruleFor(Rule::Form form, int target, int occurrence = absent) const {
        return flow_.find(Role::rule, findRule(production_, form, target, occurrence), absent);
    }

    /// Those of the children before the item, or only of those directly in a scope.
    void needNames(int user, int endItem, std::optional<int> scope = std::nullopt) {
        for (int i = 0; const Occurrence& child : production_.occurrences) {
            if (child.nonterminal != absent && facts_.nonterminals[child.nonterminal].leaks && child.item < endItem &&
                (!scope || fills(production_, child.item, facts_.nonterminals[child.nonterminal].leaked, *scope)))
                need(user, value(Role::childOutput, i, declaredNames));
            ++i;
        }
    }

    void read(int user, const Term& term) {
        const int allItems = static_cast<int>(production_.items.size());
        if (const auto reads = facts_.childReads.find(&term); reads != facts_.childReads.end())
            for (const auto [occurrence, attribute] : reads->second) {
                need(user, value(Role::childOutput, occurrence, attribute));
                needNames(user, production_.occurrences[occurrence].item);
            }
        for (const Term& operand : term.operands)
            if (ownEffects(facts_, term).seesNames)
                if (const int token = tokenOccurrence(production_, operand); token != absent)
                    needNames(user, production_.occurrences[token].item);

        if (term.op == Op::ownAttribute) need(user, ruleFor(Rule::Form::output, term.index));
        if (term.op == Op::childInput)
            need(user, ruleFor(Rule::Form::input, term.index, static_cast<int>(term.number)));
        if (term.op == Op::inherited) need(user, value(Role::input, absent, term.index));
        if (term.op == Op::entryAttribute && term.operands[0].op == Op::declared) readOwnEntry(user, term);
        if (term.op == Op::variable) {
            need(user, ruleFor(Rule::Form::let, term.index));
            const auto kept = std::ranges::find(production_.scopes, term.index, &Scope::variable);
            const int scope = static_cast<int>(kept - production_.scopes.begin());
            need(user, flow_.find(Role::base, scope, absent));
            if (kept != production_.scopes.end()) needNames(user, allItems, scope);
        }
        for (const Term& operand : term.operands)
            if (std::ranges::find(lazies_, &operand) == lazies_.end()) read(user, operand);
    }

    void readOwnEntry(int user, const Term& term) {
        for (int i = 0; const Rule& rule : production_.rules) {
            const int definition = flow_.find(Role::rule, i++, absent);
            // One loop may define several attributes of an entry, and read the earlier ones.
            if (definition == user || rule.form != Rule::Form::statement) continue;
            forEachTerm(rule.term, [&](const Term& set) {
                if (set.op == Op::setEntry && set.number == 0 && set.index == term.index &&
                    set.operands[0].index == term.operands[0].index)
                    need(user, definition);
            });
        }
    }

    void connectAttributes() {
        const NonterminalFacts& own = facts_.nonterminals[production_.nonterminal];
        // By chain: the values that it may have at this point.
        std::map<int, std::vector<int>> current;
        const auto needCurrent = [&](int user, int chain) {
            if (!current.contains(chain)) current[chain] = {value(Role::input, absent, chain)};
            for (const int each : current[chain]) need(user, each);
        };
        for (int i = 0; i < std::ssize(production_.occurrences); ++i) {
            const Occurrence& child = production_.occurrences[i];
            if (child.nonterminal == absent) continue;
            for (const Rule& rule : production_.rules)
                if (rule.form == Rule::Form::input && rule.occurrence == i && spec_.attributes[rule.target].isChain())
                    current[rule.target] = {ruleFor(Rule::Form::input, rule.target, i)};
            std::set<int> inputs = facts_.nonterminals[child.nonterminal].inputs;
            for (const Rule& rule : production_.rules)
                if (rule.form == Rule::Form::input && rule.occurrence == i && !spec_.attributes[rule.target].isChain())
                    inputs.insert(rule.target);
            for (const int attribute : inputs) {
                const int rule = ruleFor(Rule::Form::input, attribute, i);
                const int source = rule != absent ? rule : value(Role::input, absent, attribute);
                need(value(Role::childInput, i, attribute), source);
            }
            for (const int chain : facts_.nonterminals[child.nonterminal].chains) {
                needCurrent(value(Role::childInput, i, chain), chain);
                if (child.count == Occurrence::Count::one) current[chain].clear();
                current[chain].push_back(value(Role::childOutput, i, chain));
            }
        }
        for (const int attribute : spec_.nonterminals[production_.nonterminal].attributes)
            need(value(Role::output, absent, attribute), ruleFor(Rule::Form::output, attribute));
        for (const int chain : own.chains) {
            const int output = value(Role::output, absent, chain);
            const int rule = ruleFor(Rule::Form::output, chain);
            rule != absent ? need(output, rule) : needCurrent(output, chain);
        }
        const int names = value(Role::output, absent, declaredNames);
        for (int i = 0; const Occurrence& child : production_.occurrences) {
            if (child.nonterminal != absent &&
                escapes(production_, child.item, facts_.nonterminals[child.nonterminal].leaked))
                need(names, value(Role::childOutput, i, declaredNames));
            ++i;
        }
    }

    const Spec& spec_;
    const Facts& facts_;
    const Production& production_;
    std::vector<const Term*> lazies_;
    Flow flow_;
};

} // namespace

int Flow::find(Value::Kind kind, int index, int attribute) const {
    const auto found = numbers.find({kind, index, attribute});
    return found != numbers.end() ? found->second : absent;
}

Flows::Flows(const Spec& spec, const Facts& facts) : spec_(spec) {
    for (const Production& production : spec.productions) flows_.push_back(FlowBuilder(spec, facts, production).run());
    for (bool grew = true; std::exchange(grew, false);)
        for (int i = static_cast<int>(flows_.size()); i-- > 0;) grew |= growInputsOf(i);
}

bool Flows::growInputsOf(int production) {
    const std::vector<Flow::Value>& values = flows_[production].values;
    bool grew = false;
    for (int output = 0; output < std::ssize(values); ++output) {
        if (values[output].kind != Role::output || values[output].attribute == declaredNames) continue;
        const std::vector<bool> needed = neededBy(production, {output});
        std::set<int>& inputs = inputsOf_[{spec_.productions[production].nonterminal, values[output].attribute}];
        for (std::size_t i = 0; i < values.size(); ++i)
            if (needed[i] && values[i].kind == Role::input) grew |= inputs.insert(values[i].attribute).second;
    }
    return grew;
}

std::vector<int> Flows::needsOf(int production, int value) const {
    const Flow::Value& user = flows_[production].values[value];
    if (user.kind != Role::childOutput) return user.needs;
    std::vector<int> needs;
    const int child = spec_.productions[production].occurrences[user.index].nonterminal;
    if (const auto inputs = inputsOf_.find({child, user.attribute}); inputs != inputsOf_.end())
        for (const int attribute : inputs->second)
            if (const int input = flows_[production].find(Role::childInput, user.index, attribute); input != absent)
                needs.push_back(input);
    return needs;
}

std::vector<bool> Flows::neededBy(int production, std::vector<int> from) const {
    std::vector<bool> needed(flows_[production].values.size());
    while (!from.empty()) {
        const int value = from.back();
        from.pop_back();
        if (value == absent || needed[value]) continue;
        needed[value] = true;
        std::ranges::copy(needsOf(production, value), std::back_inserter(from));
    }
    return needed;
}

void Flows::reportCycle(int index, agrt::Diagnostics& diagnostics) const {
    const Production& production = spec_.productions[index];
    const std::vector<Flow::Value>& values = flows_[index].values;
    Graph graph;
    for (int i = 0; i < std::ssize(values); ++i) graph.nodes.push_back({.step = {.needs = needsOf(index, i)}});
    std::vector<int> cycle = graph.findCycle();
    if (cycle.empty()) return;

    // Every cycle has a rule, and the rules come first.
    std::ranges::rotate(cycle, std::ranges::min_element(cycle));
    const Rule& first = production.rules[values[cycle.front()].index];
    std::string path;
    for (const int each : cycle) {
        const Flow::Value& value = values[each];
        if (value.kind == Role::rule) path += nameOf(spec_, production, production.rules[value.index]) + " -> ";
        if (value.kind == Role::base) path += "the scope's base -> ";
        if (value.kind == Role::childOutput)
            path += production.occurrences[value.index].name + "." + spec_.attributes[value.attribute].name + " -> ";
    }
    diagnostics.push_back(
        {first.where, SpecCode("circular"), "these rules need each other: " + path + nameOf(spec_, production, first)});
}

} // namespace ag::schedule
