#include "ag/explain/derivation.hpp"

#include "ag/model/wording.hpp"
#include "ag/sorts/terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ag::explain {

using agrt::TreeNode;

Derivations::Derivations(const Spec& spec, const Watches& watches, TypeHistory& history, agrt::Result result)
    : spec_(spec), watches_(watches), history_(history), result_(std::move(result)), finder_(spec, result_.tree()) {
    history.formFamilies();
    const auto readings = result_.tree().readings();
    readings_.assign(readings.begin(), readings.end());
    byNode_.resize(readings_.size());
    std::iota(byNode_.begin(), byNode_.end(), 0);
    std::ranges::stable_sort(byNode_, {}, [&](std::size_t reading) { return readings_[reading].node; });
}

std::span<const std::size_t> Derivations::readingsAt(TreeNode node) const {
    return std::ranges::equal_range(byNode_, node.id(), {}, [&](std::size_t each) { return readings_[each].node; });
}

std::span<const std::size_t> Derivations::readingsSince(TreeNode node, std::size_t count) const {
    const auto all = readingsAt(node);
    return {std::ranges::lower_bound(all, count), all.end()};
}

std::optional<int> Derivations::ruleOf(std::span<const std::size_t> later) const {
    const auto next = std::ranges::find_if(later, [&](std::size_t each) { return pointOf(each).rule != absent; });
    return next != later.end() ? std::optional(pointOf(*next).rule) : std::nullopt;
}

// What a function reads comes just before the reading of its call, and belongs to that call's rule.
std::vector<std::size_t> Derivations::readingsOf(TreeNode node, int rule) const {
    std::vector<std::pair<std::size_t, std::size_t>> found; // Each reading, after the one in the rule itself.
    std::vector<std::size_t> inFunction;
    for (const std::size_t reading : readingsAt(node)) {
        const Point& point = pointOf(reading);
        inFunction.push_back(reading);
        if (point.rule == absent) continue;
        if (point.op != Term::Op::call) inFunction.assign(1, reading);
        if (point.rule == rule)
            for (const std::size_t each : inFunction) found.emplace_back(reading, each);
        inFunction.clear();
    }
    // Not in the order of evaluation but as written, with a call after its arguments.
    std::ranges::stable_sort(found, {}, [&](const auto& each) {
        return std::tuple(pointOf(each.first).where.span.end, each.first == each.second,
                          pointOf(each.second).where.span.end);
    });
    std::vector<std::size_t> readings;
    for (const auto& each : found) readings.push_back(each.second);
    return readings;
}

int Derivations::attributeNamed(std::string_view name) const {
    return static_cast<int>(std::ranges::find(spec_.attributes, name, &Attribute::name) - spec_.attributes.begin());
}

int Derivations::numberOf(const std::optional<Origin>& origin) {
    if (!origin) return absent;
    const auto& [node, rule, rootAttribute, declared, isDuplicate] = *origin;
    const auto [entry, isNew] = numbers_.try_emplace(
        {node ? node->id() : 0, rule, rootAttribute, declared ? declared->begin : 0, isDuplicate}, stepCount());
    if (isNew) origins_.push_back(*origin);
    return entry->second;
}

Step Derivations::step(int number) {
    const auto [node, rule, rootAttribute, declared, isDuplicate] = Origin(origins_[number]);
    if (declared) return declarationStep(Origin(origins_[number]));
    if (!node) {
        const Attribute& attribute = spec_.attributes[rootAttribute];
        return {node, "the root", firstValueOf(attribute), placeOf(attribute.where), {}, {}};
    }
    const Production& production = spec_.productions[node->productionIndex()];
    const auto [text, where] = describeRule(spec_, production, rule);
    Step step{node, shortened(nameOf(spec_, production), maxPhraseLength), text, placeOf(where), {}, {}};
    addReads(step, rule);
    return step;
}

Step Derivations::declarationStep(const Origin& origin) {
    const Production& production = spec_.productions[origin.node->productionIndex()];
    const auto entry = finder_.declaredAt(*origin.declared);
    const auto declaration = std::ranges::find_if(production.declarations, [&](const Declaration& each) {
        return !entry || finder_.declares(*origin.node, each, *entry);
    });
    const Location& where = declaration != production.declarations.end() ? declaration->where : production.where;
    Step step{origin.node,
              shortened(nameOf(spec_, production), maxPhraseLength),
              shortened(where.text(), maxRuleLength),
              placeOf(where),
              {},
              entry ? attributesOf(*entry) : std::vector<Fact>()};
    if (origin.isDuplicate && entry)
        step.failures.push_back(fmt::format("'{}' is not new among the {} of its scope",
                                            shortened(entry->name(), maxPhraseLength), entry->space().name));
    return step;
}

void Derivations::addReads(Step& step, int rule) {
    const TreeNode node = *step.node;
    if (const Term& term = spec_.productions[node.productionIndex()].rules[rule].term; term.op == Term::Op::inherited)
        for (const agrt::NamedValue& input : node.inputs())
            if (input.name == spec_.attributes[term.index].name) step.reads.push_back(inputFact(node, input));

    std::vector<agrt::Type> made;
    std::set<std::uint64_t> types;
    std::set<std::tuple<std::string_view, std::uint32_t, std::uint64_t, std::uint64_t>> seen;
    for (const std::size_t index : readingsOf(node, rule)) {
        const Point& point = pointOf(index);
        const agrt::Reading& reading = readings_[index];
        const std::uint64_t entry = reading.entry ? reading.entry->word() : 0;
        // An instance that the rule has read before is a type that was not polymorphic, and was made elsewhere.
        if (types.insert(reading.value.word()).second && point.makesVariables) made.push_back({reading.value.word()});
        if (!seen.emplace(point.label, reading.phrase.begin, entry, reading.value.word()).second) continue;
        if (point.op == Term::Op::report)
            step.failures.push_back(describeFailure(point));
        else if (point.hasValue)
            step.reads.push_back(factOf(node, reading));
    }
    addUses(step, rule, made);
}

// What a new variable comes to stand for is settled elsewhere, so a rule that makes one leads on to those rules.
void Derivations::addUses(Step& step, int rule, const std::vector<agrt::Type>& made) {
    std::map<std::size_t, TreeNode> uses; // In the order of the check.
    for (const agrt::Type type : made)
        for (const auto& [to, id, readingsBefore] : history_.bindingsIn(type))
            if (const auto node = finder_.withId(id)) uses.try_emplace(readingsBefore, *node);
    std::set<int> listed{numberOf(Origin{step.node, rule})};
    for (const auto& [readingsBefore, node] : uses)
        if (const auto binder = ruleOf(readingsSince(node, readingsBefore)))
            if (const int number = numberOf(Origin{node, *binder}); listed.insert(number).second)
                step.reads.push_back({"fixed by a use", std::nullopt, node.span(), "", number});
}

Fact Derivations::factOf(TreeNode node, const agrt::Reading& reading) {
    const Point& point = watches_.points[reading.point];
    Fact fact{shortened(point.label, maxLabelLength), describeValue(reading.value, history_), std::nullopt};
    switch (point.op) {
    case Term::Op::attribute:
        if (const auto child = finder_.childAt(node, reading.phrase, point.occurrence)) {
            fact.subject = child->span();
            fact.step = numberOf(finder_.ofOutput(*child, point.index));
        }
        break;
    case Term::Op::entryAttribute: {
        const agrt::NamedValue attribute{spec_.entryAttributes[point.index].name, reading.value};
        if (reading.entry) return entryFact(fact.label, *reading.entry, attribute);
        if (const auto own = result_.tree().symbolsAt(reading.phrase.begin); reading.phrase.size() > 0 && !own.empty())
            return entryFact(fact.label, own.front(), attribute);
        fact.remark = "no entry was found";
        break;
    }
    case Term::Op::ownAttribute: fact.step = numberOf(finder_.ofOutput(node, point.index)); break;
    case Term::Op::inherited: fact.step = numberOf(finder_.ofInput(node, point.index)); break;
    case Term::Op::childInput:
        fact.step = numberOf(finder_.ofRule(node, Rule::Form::input, point.index, point.occurrence));
        break;
    case Term::Op::variable: fact.step = numberOf(finder_.ofRule(node, Rule::Form::let, point.index)); break;
    default: break;
    }
    return fact;
}

Fact Derivations::entryFact(std::string label, agrt::Symbol entry, const agrt::NamedValue& attribute) {
    const auto name = entry.declaration();
    return {std::move(label), describeValue(attribute.value, history_), name,
            name ? "declared" : "'" + std::string(entry.name()) + "' is predeclared",
            numberOf(finder_.ofEntry(entry, attribute.name))};
}

Fact Derivations::inputFact(TreeNode node, const agrt::NamedValue& input) {
    return {qualified(node.nonterminal(), input.name), describeValue(input.value, history_), std::nullopt, "",
            numberOf(finder_.ofInput(node, attributeNamed(input.name)))};
}

std::vector<Fact> Derivations::outputsOf(TreeNode node) {
    std::vector<Fact> facts;
    for (const auto& [name, value] : node.attributes())
        facts.push_back({qualified(node.nonterminal(), name), describeValue(value, history_), node.span(), "",
                         numberOf(finder_.ofOutput(node, attributeNamed(name)))});
    return facts;
}

std::vector<Fact> Derivations::inputsOf(TreeNode node) {
    std::vector<Fact> facts;
    for (const agrt::NamedValue& input : node.inputs()) facts.push_back(inputFact(node, input));
    return facts;
}

std::vector<Fact> Derivations::checksOf(TreeNode node) {
    const auto defines = [](const Term& term) { return term.op == Term::Op::setEntry; };
    const std::vector<Rule>& rules = spec_.productions[node.productionIndex()].rules;
    std::vector<Fact> facts;
    for (int i = 0; i < std::ssize(rules); ++i)
        if (rules[i].form == Rule::Form::statement && !terms::anyTerm(rules[i].term, defines))
            facts.push_back({"a check", std::nullopt, node.span(), "", numberOf(Origin{node, i})});
    return facts;
}

std::vector<Fact> Derivations::attributesOf(agrt::Symbol entry) {
    std::vector<Fact> facts;
    for (const agrt::NamedValue& attribute : entry.attributes())
        facts.push_back(entryFact(qualified(entry.name(), attribute.name), entry, attribute));
    return facts;
}

} // namespace ag::explain
