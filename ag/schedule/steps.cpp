#include "ag/schedule/steps.hpp"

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

void gatherLazyArguments(const Spec& spec, const Term& term, std::vector<const Term*>& found) {
    // A loop's variables are gone by the time that a lazy part is read, and a message is worded at once.
    if (term.op == Op::forEach || term.op == Op::report || term.op == Op::blame) return;
    for (std::size_t i = 0; i < term.operands.size(); ++i) {
        const Term& operand = term.operands[i];
        if (term.op == Op::construct && spec.types[term.index].parts[i].lazy && dependsOnProgram(operand))
            found.push_back(&operand);
        gatherLazyArguments(spec, operand, found);
    }
}

class StepLister {
public:
    StepLister(const Spec& spec, const Facts& facts, const Production& production, Mode mode)
        : spec_(spec), facts_(facts), production_(production), deferred_(mode == Mode::deferred) {}

    Steps run() {
        graph_.stored.resize(production_.occurrences.size());
        graph_.definitions.resize(production_.declarations.size());
        addScopes();
        addDeclarations();
        addVisits();
        addRules();
        return std::move(steps_);
    }

private:
    int add(Step step, std::string name, Location where, int pinned = absent) {
        const int index = static_cast<int>(graph_.nodes.size());
        steps_.byKindAndIndex[{step.kind, step.index}] = index;
        graph_.nodes.push_back({.step = std::move(step), .name = std::move(name), .where = where, .pinned = pinned});
        return index;
    }

    [[nodiscard]] int lastHook() const { return static_cast<int>(production_.items.size()); }

    void addScopes() {
        for (int i = 0; const Scope& scope : production_.scopes) {
            if (!deferred_)
                add({Kind::open, i}, "the scope", scope.where, scope.firstItem != 0 ? scope.firstItem : absent);
            if (scope.base) add({Kind::extend, i}, "the scope's base", scope.where);
            if (!deferred_ && scope.endItem < lastHook())
                add({Kind::leave, i}, "the scope", scope.where, scope.endItem);
            ++i;
        }
    }

    void addDeclarations() {
        for (int i = 0; const Declaration& declaration : production_.declarations) {
            graph_.stored[declaration.occurrence] = true;
            const std::string name = "the declaration of " + production_.occurrences[declaration.occurrence].name;
            if (!deferred_) {
                add({Kind::declareEarly, i}, name, declaration.where);
                const bool early = declaration.visible == Declaration::Visible::fromItem;
                add({Kind::reveal, i}, name, declaration.where, early ? declaration.fromItem : lastHook());
            }
            ++i;
        }
    }

    // The children of one repetition are visited together, so that they keep their order.
    void addVisits() {
        steps_.visits.assign(production_.occurrences.size(), absent);
        int previous = absent;
        for (int i = 0; i < std::ssize(production_.occurrences); ++i) {
            const Occurrence& child = production_.occurrences[i];
            if (child.nonterminal == absent) continue;
            const NonterminalFacts& childFacts = facts_.nonterminals[child.nonterminal];
            if (deferred_ && childFacts.collected) add({Kind::inputs, i}, "the inputs of " + child.name, child.where);
            const bool together = previous != absent && production_.occurrences[previous].item == child.item &&
                                  child.count == Occurrence::Count::many &&
                                  production_.occurrences[previous].count == child.count;
            steps_.visits[i] = together
                                   ? steps_.visits[previous]
                                   : add({Kind::visit, i}, child.name, child.where, deferred_ ? absent : child.item);
            Graph::Node& visit = graph_.nodes[steps_.visits[i]];
            visit.step.occurrences.push_back(i);
            visit.usesChains = visit.usesChains || !childFacts.chains.empty();
            visit.urgent = visit.urgent || (childFacts.leaks && escapes(production_, child.item));
            previous = i;
        }
    }

    [[nodiscard]] std::string nameOf(const Rule& rule) const {
        switch (rule.form) {
        case Rule::Form::output:
            return spec_.nonterminals[production_.nonterminal].name + "." + spec_.attributes[rule.target].name;
        case Rule::Form::input:
            return production_.occurrences[rule.occurrence].name + "." + spec_.attributes[rule.target].name;
        case Rule::Form::let: return production_.variables[rule.target].name;
        case Rule::Form::statement: break;
        }
        return "a check";
    }

    void addRules() {
        for (int i = 0; const Rule& rule : production_.rules) {
            const int step = add({Kind::rule, i}, nameOf(rule), rule.where);
            graph_.nodes[step].urgent = rule.form == Rule::Form::output;
            forEachTerm(rule.term, [&](const Term& term) {
                if (term.op == Op::setEntry) noteDefinition(step, term);
            });
            if (rule.form == Rule::Form::input && spec_.attributes[rule.target].isChain()) {
                graph_.nodes[steps_.visits[rule.occurrence]].usesChains = true;
                add({Kind::feed, i}, nameOf(rule), rule.where,
                    deferred_ ? absent : production_.occurrences[rule.occurrence].item);
            }
            for (const Term* lazy : lazyArguments(spec_, rule.term)) {
                steps_.lazies.push_back(lazy);
                add({.kind = Kind::lazy, .index = i, .term = lazy}, "a lazy part", lazy->where);
            }
            ++i;
        }
    }

    void noteDefinition(int step, const Term& equation) {
        const int declaration = equation.operands.front().index;
        graph_.nodes[step].urgent = true;
        graph_.nodes[step].name = production_.occurrences[production_.declarations[declaration].occurrence].name + "." +
                                  spec_.entryAttributes[equation.index].name;
        if (equation.number != 0) return steps_.afterEquations.push_back(step);
        steps_.definitions[{declaration, equation.index}] = step;
        graph_.definitions[declaration].push_back(step);
    }

    const Spec& spec_;
    const Facts& facts_;
    const Production& production_;
    bool deferred_;
    Steps steps_;
    Graph& graph_ = steps_.graph;
};

} // namespace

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

} // namespace ag::schedule
