#include "ag/schedule/dependencies.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

using Op = Term::Op;
using Kind = Step::Kind;

class Connector {
public:
    Connector(const Spec& spec, const Facts& facts, const Production& production, Mode mode)
        : spec_(spec), facts_(facts), production_(production), deferred_(mode == Mode::deferred),
          steps_(listSteps(spec, facts, production, mode)) {}

    Graph run() {
        for (int step = 0; step < std::ssize(graph_.nodes); ++step) connect(step);
        orderEffects();
        return std::move(graph_);
    }

private:
    [[nodiscard]] int find(Kind kind, int index) const { return steps_.find(kind, index); }

    void need(int step, int other) {
        if (other != absent) graph_.nodes[step].step.needs.push_back(other);
    }

    [[nodiscard]] int itemOf(int occurrence) const { return production_.occurrences[occurrence].item; }
    [[nodiscard]] const NonterminalFacts& factsOf(int occurrence) const {
        return facts_.nonterminals[production_.occurrences[occurrence].nonterminal];
    }

    [[nodiscard]] int ruleFor(Rule::Form form, int target, int occurrence = absent) const {
        return find(Kind::rule, findRule(production_, form, target, occurrence));
    }

    void connect(int step) {
        const Step self = graph_.nodes[step].step;
        switch (self.kind) {
        case Kind::open: return connectOpen(step, self.index);
        case Kind::extend:
            need(step, find(Kind::open, self.index));
            return read(step, *production_.scopes[self.index].base);
        case Kind::leave: return need(step, find(Kind::open, self.index));
        case Kind::declareEarly: return connectDeclaration(step, self.index);
        case Kind::reveal: return need(step, steps_.declarers[self.index]);
        case Kind::feed: return need(step, find(Kind::rule, self.index));
        case Kind::names: return seeNamesAt(step, itemOf(self.index));
        case Kind::visit:
            for (const int occurrence : self.occurrences) connectVisit(step, occurrence);
            return;
        case Kind::rule: return read(step, production_.rules[self.index].term);
        case Kind::lazy:
        case Kind::report: return readOperation(step, *self.term);
        default: return;
        }
    }

    void connectDeclaration(int step, int index) {
        const Declaration& declaration = production_.declarations[index];
        Graph::Node& node = graph_.nodes[step];
        node.earliest = std::max(node.earliest, declaration.item + 1);
        need(step, find(Kind::open, scopeOver(production_, declaration.item)));
        needReopened(step, declaration);
        // Those before it are declared before it.
        if (deferred_ && !node.step.runsFirst) seeNamesAt(step, declaration.item);
    }

    void needReopened(int step, const Declaration& declaration) {
        const int home = homeOf(production_, declaration.item, spaceOf(declaration));
        if (home != absent && production_.scopes[home].reopens) need(step, find(Kind::extend, home));
    }

    void needDeclarer(int step, int declaration) {
        if (steps_.declarers[declaration] != step) need(step, steps_.declarers[declaration]);
    }

    void connectOpen(int step, int scope) {
        for (int earlier = 0; earlier < scope; ++earlier) {
            const Scope& other = production_.scopes[earlier];
            const Scope& own = production_.scopes[scope];
            if (other.firstItem <= own.firstItem && own.endItem <= other.endItem) {
                need(step, find(Kind::open, earlier));
                if (const int leave = find(Kind::leave, earlier); leave != absent)
                    need(leave, find(Kind::leave, scope));
            } else if (other.endItem <= own.firstItem) {
                need(step, find(Kind::leave, earlier));
            } else {
                need(find(Kind::open, earlier), find(Kind::leave, scope));
            }
        }
    }

    void connectVisit(int step, int occurrence) {
        for (int i = 0; const Rule& rule : production_.rules) {
            if (rule.form == Rule::Form::input && rule.occurrence == occurrence)
                need(step, find(spec_.attributes[rule.target].isChain() ? Kind::feed : Kind::rule, i));
            ++i;
        }
        seeNamesAt(step, itemOf(occurrence));
        for (int earlier = 0; earlier < occurrence; ++earlier)
            if (itemOf(earlier) == itemOf(occurrence)) seeNamesOf(step, earlier, itemOf(occurrence));
    }

    /// The step looks names up from the item, so all that is visible there must be declared.
    void seeNamesAt(int step, int item) {
        for (int i = 0; const Scope& scope : production_.scopes) {
            if (scope.firstItem <= item && item < scope.endItem) {
                need(step, find(Kind::open, i));
                if (find(Kind::extend, i) != step) need(step, find(Kind::extend, i));
            }
            ++i;
        }
        for (int child = 0; child < std::ssize(steps_.visits) && itemOf(child) < item; ++child)
            seeNamesOf(step, child, item);
        for (int i = 0; const Declaration& declaration : production_.declarations) {
            if (declaration.visible == Declaration::Visible::fromItem && declaration.fromItem <= item) {
                deferred_ ? needDeclarer(step, i) : need(step, find(Kind::reveal, i));
                wishForAttributes(step, i);
            }
            ++i;
        }
    }

    void seeNamesOf(int step, int child, int item) {
        if (steps_.visits[child] == absent || steps_.visits[child] == step || !declaresWhenVisited(child)) return;
        const auto reaches = [&](int space) {
            const int home = homeOf(production_, itemOf(child), space);
            return home == absent || production_.scopes[home].reopens || item < production_.scopes[home].endItem;
        };
        if (std::ranges::any_of(factsOf(child).leaked, reaches)) need(step, steps_.visits[child]);
    }

    [[nodiscard]] bool declaresWhenVisited(int child) const {
        return factsOf(child).leaks && !(deferred_ && factsOf(child).framed);
    }

    /// In a deferred alternative, reading the attribute runs its equation.
    void wishForAttributes(int step, int declaration) {
        if (deferred_) return;
        std::ranges::copy(graph_.definitions[declaration], std::back_inserter(graph_.nodes[step].wishes));
    }

    void mention(int step, int occurrence) {
        graph_.nodes[step].earliest = std::max(graph_.nodes[step].earliest, itemOf(occurrence) + 1);
    }

    void read(int step, const Term& term) {
        if (std::ranges::find(graph_.postponed, &term) == graph_.postponed.end()) readOperation(step, term);
    }

    void readOperation(int step, const Term& term) {
        if (ownEffects(facts_, term).seesNames) readNames(step, term);
        if (ownEffects(facts_, term).readsCollected) awaitContributions(step);
        if (const auto reads = facts_.childReads.find(&term); reads != facts_.childReads.end())
            for (const auto [occurrence, attribute] : reads->second) readChild(step, occurrence);
        const Term* const first = term.operands.empty() ? nullptr : &term.operands.front();
        switch (term.op) {
        case Op::occurrence: return mention(step, term.index);
        case Op::variable: return readVariable(step, term.index);
        case Op::ownAttribute: return need(step, ruleFor(Rule::Form::output, term.index));
        case Op::childInput: return need(step, ruleFor(Rule::Form::input, term.index, static_cast<int>(term.number)));
        case Op::inherited:
            if (spec_.attributes[term.index].isChain()) need(step, find(Kind::receive, term.index));
            return;
        case Op::declare: connectDeclaration(step, term.index); break;
        case Op::builtin:
            if (term.primitive == Primitive::previousOf && first->op == Op::declared) return readDeclared(step, *first);
            break;
        case Op::hides:
            if (first->op == Op::declared && production_.declarations[first->index].isComputed())
                return readDeclared(step, *first);
            break;
        case Op::place:
        case Op::textOf:
            if (first->op == Op::declared) return readDeclared(step, *first);
            break;
        case Op::declared: wishForAttributes(step, term.index); return readDeclared(step, term);
        case Op::entryAttribute:
            if (first->op == Op::declared) return readOwnEntry(step, term);
            break;
        case Op::setEntry: readDeclared(step, *first); return read(step, term.operands.back());
        default: break;
        }
        for (const Term& operand : term.operands) read(step, operand);
    }

    /// The total is known once the scopes of this alternative, or else those in its children, have been checked in
    /// full.
    void awaitContributions(int step) {
        const Step own = graph_.nodes[step].step;
        const int fed = own.kind == Kind::rule ? production_.rules[own.index].occurrence : absent;
        for (int child = 0; child < std::ssize(steps_.visits); ++child)
            if (production_.scopes.empty() ? fed == absent || itemOf(child) < itemOf(fed)
                                           : scopeOver(production_, itemOf(child)) != absent)
                need(step, steps_.visits[child]);
        for (int i = 0; const Rule& rule : production_.rules)
            if (const int other = find(Kind::rule, i++); other != step && effectsOf(facts_, rule.term).contributes)
                need(step, other);
    }

    /// A frame runs the step for an attribute when that is read.
    void readChild(int step, int occurrence) {
        if (!deferred_ || !factsOf(occurrence).framed || factsOf(occurrence).infers)
            need(step, steps_.visits[occurrence]);
    }

    void readNames(int step, const Term& term) {
        for (const Term& operand : term.operands)
            if (const int token = tokenOccurrence(production_, operand); token != absent)
                seeNamesAt(step, itemOf(token));
    }

    void readDeclared(int step, const Term& declared) {
        needDeclarer(step, declared.index);
        needReopened(step, production_.declarations[declared.index]);
        read(step, declared.operands.front());
    }

    void readOwnEntry(int step, const Term& term) {
        const Term& declared = term.operands.front();
        readDeclared(step, declared);
        const auto definition = steps_.definitions.find({declared.index, term.index});
        // One loop may define several attributes of an entry, and read the earlier ones.
        const bool sameLoop = definition != steps_.definitions.end() && definition->second == step &&
                              (std::ranges::count(graph_.definitions[declared.index], step) > 1 ||
                               steps_.declarers[declared.index] == step);
        if (definition != steps_.definitions.end() && !sameLoop) need(step, definition->second);
    }

    void readVariable(int step, int variable) {
        need(step, ruleFor(Rule::Form::let, variable));
        const auto held = std::ranges::find(production_.scopes, variable, &Scope::variable);
        if (held == production_.scopes.end()) return;
        const int scope = static_cast<int>(held - production_.scopes.begin());
        need(step, find(Kind::open, scope));
        need(step, find(Kind::extend, scope));
        for (int child = 0; child < std::ssize(steps_.visits); ++child)
            if (steps_.visits[child] != absent && declaresWhenVisited(child) &&
                fills(production_, itemOf(child), factsOf(child).leaked, scope))
                need(step, steps_.visits[child]);
        for (int i = 0; i < std::ssize(production_.declarations); ++i) {
            const Declaration& declaration = production_.declarations[i];
            if (homeOf(production_, declaration.item, spaceOf(declaration)) != scope) continue;
            needDeclarer(step, i);
            wishForAttributes(step, i);
        }
    }

    void orderEffects() {
        int lastInference = absent;
        for (int i = 0; const Rule& rule : production_.rules) {
            const int step = find(Kind::rule, i++);
            if (!effectsOf(facts_, rule.term).infers) continue;
            if (lastInference != absent) graph_.nodes[step].wishes.push_back(lastInference);
            lastInference = step;
        }
        if (!facts_.lateParts.empty()) orderCompletions();
        if (!deferred_ && !chainsIn(spec_, facts_, production_).empty()) orderChains();
        for (const int step : steps_.afterEquations) {
            for (int other = 0; other < std::ssize(graph_.nodes); ++other) {
                const bool isAfter = std::ranges::find(steps_.afterEquations, other) != steps_.afterEquations.end();
                if (!isAfter && graph_.nodes[other].step.kind != Kind::lazy) graph_.nodes[step].wishes.push_back(other);
            }
        }
    }

    /// Completing a type keeps its place among the rules that read late parts, and among the children.
    void orderCompletions() {
        std::vector<int> completers;
        std::vector<int> readers;
        for (int child = 0; deferred_ && child < std::ssize(steps_.visits); ++child) {
            const int visit = steps_.visits[child];
            if (visit == absent) continue;
            std::ranges::copy(completers, std::back_inserter(graph_.nodes[visit].wishes));
            if (factsOf(child).completes) completers.push_back(visit);
        }
        for (int i = 0; const Rule& rule : production_.rules) {
            const int step = find(Kind::rule, i++);
            const Effects effects = effectsOf(facts_, rule.term);
            if (!effects.completes && !effects.readsLatePart) continue;
            std::vector<int>& wishes = graph_.nodes[step].wishes;
            wishes.insert(wishes.end(), completers.begin(), completers.end());
            if (effects.completes) wishes.insert(wishes.end(), readers.begin(), readers.end());
            (effects.completes ? completers : readers).push_back(step);
        }
    }

    // A chain is one variable, so whatever reads or writes it runs from left to right.
    void orderChains() {
        int previous = absent;
        for (int child = 0; child < std::ssize(steps_.visits); ++child) {
            const int visit = steps_.visits[child];
            if (visit == absent || visit == previous) continue;
            for (const int feed : std::vector(graph_.nodes[visit].step.needs))
                if (graph_.nodes[feed].step.kind == Kind::feed) need(feed, previous);
            need(visit, previous);
            previous = visit;
        }
        for (int i = 0; const Rule& rule : production_.rules) {
            if (rule.form == Rule::Form::output && spec_.attributes[rule.target].isChain())
                need(find(Kind::rule, i), previous);
            ++i;
        }
    }

    const Spec& spec_;
    const Facts& facts_;
    const Production& production_;
    bool deferred_;
    Steps steps_;
    Graph& graph_ = steps_.graph;
};

} // namespace

Graph findDependencies(const Spec& spec, const Facts& facts, const Production& production, Mode mode) {
    return Connector(spec, facts, production, mode).run();
}

} // namespace ag::schedule
