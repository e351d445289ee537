#include "ag/schedule/steps.hpp"

#include "ag/schedule/carriers.hpp"

#include <algorithm>
#include <array>

namespace ag::schedule {

namespace {

using Op = Term::Op;
using Kind = Step::Kind;

bool dependsOnProgram(const Term& term) {
    bool depends = false;
    forEachTerm(term, [&](const Term& inner) {
        constexpr std::array readers{Op::occurrence, Op::variable,  Op::ownAttribute, Op::childInput,
                                     Op::lookUp,     Op::tryLookUp, Op::call};
        depends = depends || std::ranges::find(readers, inner.op) != readers.end();
    });
    return depends;
}

bool isReport(const Term& term) { return term.op == Op::report || term.op == Op::blame; }

void gatherLazyArguments(const Spec& spec, const Term& term, std::vector<const Term*>& found) {
    // A loop's variables are gone by the time that a lazy part is read, and a message is worded at once.
    if (term.op == Op::forEach || isReport(term)) return;
    for (std::size_t i = 0; i < term.operands.size(); ++i) {
        const Term& operand = term.operands[i];
        if (term.op == Op::construct && spec.types[term.index].parts[i].lazy && dependsOnProgram(operand))
            found.push_back(&operand);
        gatherLazyArguments(spec, operand, found);
    }
}

void gatherReportsOfChildren(const Term& term, std::vector<const Term*>& found) {
    bool namesChild = false;
    if (isReport(term)) forEachTerm(term, [&](const Term& inner) { namesChild |= inner.op == Op::occurrence; });
    if (namesChild) found.push_back(&term);
    if (term.op == Op::forEach || isReport(term)) return;
    for (const Term& operand : term.operands) gatherReportsOfChildren(operand, found);
}

class StepLister {
public:
    StepLister(const Spec& spec, const Facts& facts, const Production& production, Mode mode)
        : spec_(spec), facts_(facts), production_(production), mode_(mode), deferred_(mode == Mode::deferred) {}

    Steps run() {
        graph_.definitions.resize(production_.declarations.size());
        steps_.declarers.assign(production_.declarations.size(), absent);
        addScopes();
        if (!deferred_) addDeclarations();
        addVisits();
        for (int i = 0; i < std::ssize(production_.rules); ++i) addRule(i);
        if (deferred_) addCarriers(spec_, facts_, production_, steps_);
        return std::move(steps_);
    }

private:
    int add(Kind kind, int index, std::string name, Location where, int pinned = absent) {
        return steps_.add({.kind = kind, .index = index, .name = std::move(name)}, where, deferred_ ? absent : pinned);
    }

    [[nodiscard]] int lastHook() const { return static_cast<int>(production_.items.size()); }

    void addScopes() {
        for (int i = 0; const Scope& scope : production_.scopes) {
            if (!deferred_)
                add(Kind::open, i, "the scope", scope.where, scope.firstItem != 0 ? scope.firstItem : absent);
            if (scope.base) {
                const int step = add(Kind::extend, i, "the scope's base", scope.where);
                graph_.nodes[step].isAwaited = scope.reopens;
                noteIfFirst(step, *scope.base);
            }
            if (!deferred_ && scope.endItem < lastHook()) add(Kind::leave, i, "the scope", scope.where, scope.endItem);
            ++i;
        }
    }

    void noteIfFirst(int step, const Term& term) {
        if (!facts_.firstTerms.contains(&term)) return;
        graph_.nodes[step].step.runsFirst = graph_.nodes[step].step.isAskedFor = true;
    }

    void addDeclarations() {
        for (int i = 0; const Declaration& declaration : production_.declarations) {
            const std::string name = "the declaration of " + declaration.name;
            if (!declaration.isComputed()) steps_.declarers[i] = add(Kind::declareEarly, i, name, declaration.where);
            const bool early = declaration.visible == Declaration::Visible::fromItem;
            add(Kind::reveal, i++, name, declaration.where, early ? declaration.fromItem : lastHook());
        }
    }

    void addVisits() {
        steps_.visits.assign(production_.occurrences.size(), absent);
        for (int i = 0; i < std::ssize(production_.occurrences); ++i) {
            const Occurrence& child = production_.occurrences[i];
            if (child.nonterminal == absent) continue;
            const int first = visitedWith(production_, i).front();
            steps_.visits[i] =
                first != i ? steps_.visits[first] : add(Kind::visit, i, child.name, child.where, child.item);
            Graph::Node& visit = graph_.nodes[steps_.visits[i]];
            visit.step.occurrences.push_back(i);
            const NonterminalFacts& own = facts_.nonterminals[child.nonterminal];
            visit.isAwaited |= own.completes || escapes(production_, child.item, own.leaked);
        }
    }

    void addRule(int index) {
        const Rule& rule = production_.rules[index];
        const std::string name = nameOf(spec_, production_, rule);
        const int step = add(Kind::rule, index, name, rule.where);
        graph_.nodes[step].isAwaited = rule.form == Rule::Form::output || effectsOf(facts_, rule.term).contributes;
        graph_.nodes[step].step.isAskedFor =
            rule.form == Rule::Form::output && facts_.nonterminals[production_.nonterminal].framed;
        forEachTerm(rule.term, [&](const Term& term) {
            if (term.op == Op::setEntry) noteDefinition(step, term);
            if (term.op == Op::declare) steps_.declarers[term.index] = step;
            if (term.op == Op::declare || ownEffects(facts_, term).completes) graph_.nodes[step].isAwaited = true;
        });
        noteIfFirst(step, rule.term);
        if (!deferred_ && rule.form == Rule::Form::input && spec_.attributes[rule.target].isChain())
            add(Kind::feed, index, name, rule.where, production_.occurrences[rule.occurrence].item);

        std::vector<const Term*> postponed;
        if (deferred_) gatherLazyArguments(spec_, rule.term, postponed);
        if (mode_ == Mode::reportingLate) gatherReportsOfChildren(rule.term, postponed);
        for (const Term* term : postponed) {
            graph_.postponed.push_back(term);
            Step& own = graph_
                            .nodes[add(deferred_ ? Kind::lazy : Kind::report, index,
                                       deferred_ ? "a lazy part of " + name : "a report", term->where)]
                            .step;
            own.term = term;
            own.isAskedFor = true;
            if (!deferred_) own.needs.push_back(step);
        }
    }

    void noteDefinition(int step, const Term& equation) {
        const int declaration = equation.operands.front().index;
        graph_.nodes[step].isAwaited = true;
        if (equation.number != 0) return steps_.afterEquations.push_back(step);
        graph_.nodes[step].step.isAskedFor = true;
        steps_.definitions[{declaration, equation.index}] = step;
        graph_.definitions[declaration].push_back(step);
    }

    const Spec& spec_;
    const Facts& facts_;
    const Production& production_;
    Mode mode_;
    bool deferred_;
    Steps steps_;
    Graph& graph_ = steps_.graph;
};

} // namespace

int Steps::add(Step step, Location where, int pinned) {
    const int index = static_cast<int>(graph.nodes.size());
    byKindAndIndex[{step.kind, step.index}] = index;
    graph.nodes.push_back({.step = std::move(step), .where = where, .pinned = pinned});
    return index;
}

int Steps::find(Step::Kind kind, int index) const {
    const auto found = byKindAndIndex.find({kind, index});
    return found != byKindAndIndex.end() ? found->second : absent;
}

Steps listSteps(const Spec& spec, const Facts& facts, const Production& production, Mode mode) {
    return StepLister(spec, facts, production, mode).run();
}

std::vector<const Term*> lazyArguments(const Spec& spec, const Term& term) {
    std::vector<const Term*> found;
    gatherLazyArguments(spec, term, found);
    return found;
}

std::string nameOf(const Spec& spec, const Production& production, const Rule& rule) {
    switch (rule.form) {
    case Rule::Form::output:
        return spec.nonterminals[production.nonterminal].name + "." + spec.attributes[rule.target].name;
    case Rule::Form::input:
        return production.occurrences[rule.occurrence].name + "." + spec.attributes[rule.target].name;
    case Rule::Form::let: return production.variables[rule.target].name;
    case Rule::Form::statement: break;
    }
    std::string name = "a check";
    forEachTerm(rule.term, [&](const Term& term) {
        if (term.op == Op::setEntry)
            name = production.declarations[term.operands[0].index].name + "." + spec.entryAttributes[term.index].name;
    });
    return name;
}

} // namespace ag::schedule
