#include "ag/schedule/dependencies.hpp"

#include <algorithm>
#include <array>
#include <map>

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

class GraphBuilder {
public:
    GraphBuilder(const Spec& spec, const Facts& facts, const Production& production, Mode mode)
        : spec_(spec), facts_(facts), production_(production), deferred_(mode == Mode::deferred) {}

    Graph build() {
        graph_.stored.resize(production_.occurrences.size());
        graph_.definitions.resize(production_.declarations.size());
        addScopes();
        addDeclarations();
        addVisits();
        addRules();
        for (int step = 0; step < std::ssize(graph_.nodes); ++step) connect(step);
        orderEffects();
        return std::move(graph_);
    }

private:
    using Key = std::pair<Kind, int>;

    int add(Step step, std::string name, Location where, int pinned = absent) {
        const int index = static_cast<int>(graph_.nodes.size());
        steps_[{step.kind, step.index}] = index;
        graph_.nodes.push_back({.step = std::move(step), .name = std::move(name), .where = where, .pinned = pinned});
        return index;
    }

    [[nodiscard]] int find(Kind kind, int index) const {
        const auto found = steps_.find({kind, index});
        return found != steps_.end() ? found->second : absent;
    }

    void need(int step, int other) {
        if (other != absent) graph_.nodes[step].step.needs.push_back(other);
    }

    [[nodiscard]] int itemOf(int occurrence) const { return production_.occurrences[occurrence].item; }
    [[nodiscard]] int lastHook() const { return static_cast<int>(production_.items.size()); }
    [[nodiscard]] const NonterminalFacts& factsOf(int occurrence) const {
        return facts_.nonterminals[production_.occurrences[occurrence].nonterminal];
    }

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
        visits_.assign(production_.occurrences.size(), absent);
        int previous = absent;
        for (int i = 0; i < std::ssize(production_.occurrences); ++i) {
            const Occurrence& child = production_.occurrences[i];
            if (child.nonterminal == absent) continue;
            if (deferred_ && factsOf(i).collected) add({Kind::inputs, i}, "the inputs of " + child.name, child.where);
            const bool together = previous != absent && itemOf(previous) == child.item &&
                                  child.count == Occurrence::Count::many &&
                                  production_.occurrences[previous].count == child.count;
            visits_[i] = together ? visits_[previous]
                                  : add({Kind::visit, i}, child.name, child.where, deferred_ ? absent : child.item);
            Graph::Node& visit = graph_.nodes[visits_[i]];
            visit.step.occurrences.push_back(i);
            visit.usesChains = visit.usesChains || !factsOf(i).chains.empty();
            visit.urgent = visit.urgent || (factsOf(i).leaks && escapes(production_, child.item));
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
                graph_.nodes[visits_[rule.occurrence]].usesChains = true;
                add({Kind::feed, i}, nameOf(rule), rule.where, deferred_ ? absent : itemOf(rule.occurrence));
            }
            for (const Term* lazy : lazyArguments(spec_, rule.term)) {
                lazies_.push_back(lazy);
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
        if (equation.number != 0) return afterEquations_.push_back(step);
        definitions_[{declaration, equation.index}] = step;
        graph_.definitions[declaration].push_back(step);
    }

    template <class Matches>
    [[nodiscard]] int ruleThat(const Matches& matches) const {
        const auto rule = std::ranges::find_if(production_.rules, matches);
        return find(Kind::rule, static_cast<int>(rule - production_.rules.begin()));
    }

    void connect(int step) {
        const Step self = graph_.nodes[step].step;
        switch (self.kind) {
        case Kind::open: return connectOpen(step, self.index);
        case Kind::extend:
            need(step, find(Kind::open, self.index));
            return read(step, *production_.scopes[self.index].base);
        case Kind::leave: return need(step, find(Kind::open, self.index));
        case Kind::declareEarly: {
            const int occurrence = production_.declarations[self.index].occurrence;
            mention(step, occurrence);
            return need(step, find(Kind::open, scopeOver(production_, itemOf(occurrence))));
        }
        case Kind::reveal: return need(step, find(Kind::declareEarly, self.index));
        case Kind::feed: return need(step, find(Kind::rule, self.index));
        case Kind::inputs: return connectInputs(step, self.index);
        case Kind::visit:
            for (const int occurrence : self.occurrences) connectVisit(step, occurrence);
            return;
        case Kind::rule: return read(step, production_.rules[self.index].term);
        case Kind::lazy: return readOperation(step, *self.term);
        default: return;
        }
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

    void connectInputs(int step, int occurrence) {
        for (int i = 0; const Rule& rule : production_.rules) {
            if (rule.form == Rule::Form::input && rule.occurrence == occurrence &&
                !spec_.attributes[rule.target].isChain())
                need(step, find(Kind::rule, i));
            ++i;
        }
        seeNamesAt(step, itemOf(occurrence));
    }

    void connectVisit(int step, int occurrence) {
        const int inputs = find(Kind::inputs, occurrence);
        inputs != absent ? need(step, inputs) : connectInputs(step, occurrence);
        for (int i = 0; const Rule& rule : production_.rules) {
            if (rule.form == Rule::Form::input && rule.occurrence == occurrence) need(step, find(Kind::feed, i));
            ++i;
        }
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
        for (int child = 0; child < std::ssize(visits_) && itemOf(child) < item; ++child) seeNamesOf(step, child, item);
        for (int i = 0; const Declaration& declaration : production_.declarations) {
            if (!deferred_ && declaration.visible == Declaration::Visible::fromItem && declaration.fromItem <= item) {
                need(step, find(Kind::reveal, i));
                wishForAttributes(step, i);
            }
            ++i;
        }
    }

    void seeNamesOf(int step, int child, int item) {
        if (visits_[child] == absent || visits_[child] == step || !declaresWhenVisited(child)) return;
        const int scope = scopeOver(production_, itemOf(child));
        if (scope == absent || item < production_.scopes[scope].endItem) need(step, visits_[child]);
    }

    [[nodiscard]] bool declaresWhenVisited(int child) const {
        return factsOf(child).leaks && !(deferred_ && factsOf(child).collected);
    }

    void wishForAttributes(int step, int declaration) {
        std::ranges::copy(graph_.definitions[declaration], std::back_inserter(graph_.nodes[step].wishes));
    }

    void mention(int step, int occurrence) {
        graph_.stored[occurrence] = true;
        graph_.nodes[step].earliest = std::max(graph_.nodes[step].earliest, itemOf(occurrence) + 1);
    }

    void read(int step, const Term& term) {
        if (std::ranges::find(lazies_, &term) == lazies_.end()) readOperation(step, term);
    }

    void readOperation(int step, const Term& term) {
        if (ownEffects(facts_, term).looksUp) readNames(step, term);
        const Term* const first = term.operands.empty() ? nullptr : &term.operands.front();
        switch (term.op) {
        case Op::occurrence: mention(step, term.index); return need(step, visits_[term.index]);
        case Op::variable: return readVariable(step, term.index);
        case Op::ownAttribute:
            return need(step, ruleThat([&](const Rule& rule) {
                            return rule.form == Rule::Form::output && rule.target == term.index;
                        }));
        case Op::childInput:
            return need(step, ruleThat([&](const Rule& rule) {
                            return rule.form == Rule::Form::input && rule.target == term.index &&
                                   rule.occurrence == term.number;
                        }));
        case Op::inherited:
            graph_.nodes[step].usesChains = graph_.nodes[step].usesChains || spec_.attributes[term.index].isChain();
            return;
        case Op::place:
        case Op::textOf:
            if (first->op == Op::occurrence) return mention(step, first->index);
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

    void readNames(int step, const Term& term) {
        const bool inScopeValue = term.op != Op::call && term.operands.size() == 2;
        for (const Term& operand : term.operands)
            if (const int token = tokenOccurrence(production_, operand); token != absent && !inScopeValue)
                seeNamesAt(step, itemOf(token));
    }

    void readDeclared(int step, const Term& declared) {
        need(step, find(Kind::declareEarly, declared.index));
        read(step, declared.operands.front());
    }

    void readOwnEntry(int step, const Term& term) {
        const Term& declared = term.operands.front();
        readDeclared(step, declared);
        const auto definition = definitions_.find({declared.index, term.index});
        // One loop may define several attributes of an entry, and read the earlier ones.
        const bool sameLoop = definition != definitions_.end() && definition->second == step &&
                              std::ranges::count(graph_.definitions[declared.index], step) > 1;
        if (definition != definitions_.end() && !sameLoop) need(step, definition->second);
    }

    void readVariable(int step, int variable) {
        need(step, ruleThat([&](const Rule& rule) { return rule.form == Rule::Form::let && rule.target == variable; }));
        const auto held = std::ranges::find(production_.scopes, variable, &Scope::variable);
        if (held == production_.scopes.end()) return;
        const int scope = static_cast<int>(held - production_.scopes.begin());
        need(step, find(Kind::open, scope));
        need(step, find(Kind::extend, scope));
        for (int child = 0; child < std::ssize(visits_); ++child)
            if (visits_[child] != absent && scopeOver(production_, itemOf(child)) == scope &&
                declaresWhenVisited(child))
                need(step, visits_[child]);
        for (int i = 0; i < std::ssize(production_.declarations); ++i) {
            if (scopeOver(production_, itemOf(production_.declarations[i].occurrence)) != scope) continue;
            need(step, find(Kind::declareEarly, i));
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
        if (!chainsIn(spec_, facts_, production_).empty()) orderChains();
        for (const int step : afterEquations_) {
            for (int other = 0; other < std::ssize(graph_.nodes); ++other) {
                const bool isAfter = std::ranges::find(afterEquations_, other) != afterEquations_.end();
                if (!isAfter && graph_.nodes[other].step.kind != Kind::lazy) graph_.nodes[step].wishes.push_back(other);
            }
        }
    }

    // A chain is one variable, so whatever reads or writes it runs from left to right.
    void orderChains() {
        int previous = absent;
        for (int child = 0; child < std::ssize(visits_); ++child) {
            const int visit = visits_[child];
            if (visit == absent || visit == previous || (deferred_ && !graph_.nodes[visit].usesChains)) continue;
            for (const int feed : std::vector(graph_.nodes[visit].step.needs))
                if (graph_.nodes[feed].step.kind == Kind::feed) need(feed, previous);
            need(visit, previous);
            graph_.nodes[visit].urgent = true;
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
    Graph graph_;
    std::map<Key, int> steps_;
    std::vector<int> visits_;                        ///< By occurrence.
    std::map<std::pair<int, int>, int> definitions_; ///< By declaration and attribute.
    std::vector<int> afterEquations_;
    std::vector<const Term*> lazies_;
};

} // namespace

Graph findDependencies(const Spec& spec, const Facts& facts, const Production& production, Mode mode) {
    return GraphBuilder(spec, facts, production, mode).build();
}

std::vector<const Term*> lazyArguments(const Spec& spec, const Term& term) {
    std::vector<const Term*> found;
    gatherLazyArguments(spec, term, found);
    return found;
}

} // namespace ag::schedule
