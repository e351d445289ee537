#include "ag/schedule/timetable.hpp"

#include "ag/codes.hpp"
#include "ag/schedule/dependencies.hpp"

#include <algorithm>
#include <numeric>

namespace ag::schedule {

namespace {

using Kind = Step::Kind;

std::vector<int> allSteps(const Graph& graph) {
    std::vector<int> steps(graph.nodes.size());
    std::iota(steps.begin(), steps.end(), 0);
    return steps;
}

class Scheduler {
public:
    Scheduler(const Spec& spec, const Facts& facts, int production, std::set<int>& toSplit,
              agrt::Diagnostics& diagnostics)
        : spec_(spec), facts_(facts), index_(production), production_(spec.productions[production]), toSplit_(toSplit),
          diagnostics_(diagnostics) {}

    Timetable run() {
        table_.hooks.resize(production_.items.size() + 1);
        table_.deferred = standingCause();
        if (!table_.deferred && placeWhileParsing(Mode::whileParsing))
            table_.deferred = placeWhileParsing(Mode::reportingLate);
        if (table_.deferred) defer();
        table_.releasesLists = !facts_.nonterminals[production_.nonterminal].framed &&
                               !passesListsUp(production_.nonterminal) && (table_.deferred || makesLists());
        return std::move(table_);
    }

private:
    [[nodiscard]] const NonterminalFacts& factsOf(int occurrence) const {
        return facts_.nonterminals[production_.occurrences[occurrence].nonterminal];
    }

    /// A reason to defer that holds however the rules are ordered.
    [[nodiscard]] std::optional<Cause> standingCause() const {
        for (const Declaration& declaration : production_.declarations)
            if (declaration.visible == Declaration::Visible::hoisted)
                return Cause{"it hoists a name", declaration.where};
        for (const Occurrence& child : production_.occurrences)
            if (child.nonterminal != absent && facts_.nonterminals[child.nonterminal].hoists)
                return Cause{child.name + " hoists names", child.where};
        if (const NonterminalFacts& own = facts_.nonterminals[production_.nonterminal]; own.framed)
            return own.splitBecause.value_or(Cause{"it stands among names that are declared early", production_.where});
        for (const Rule& rule : production_.rules)
            if (const auto lazies = lazyArguments(spec_, rule.term); !lazies.empty())
                return Cause{"it has a lazy part", lazies.front()->where};
        if (const auto cause = facts_.splitsChild.find(index_); cause != facts_.splitsChild.end()) return cause->second;
        return std::nullopt;
    }

    /// Gives each step the last hook before all that need it, or else the reason why there is none.
    std::optional<Cause> placeWhileParsing(Mode mode) {
        Graph graph = findDependencies(spec_, facts_, production_, mode);
        if (const auto cycle = graph.findCycle(); !cycle.empty())
            return Cause{"its rules do not run from left to right", graph.nodes[cycle.front()].where};
        graph.grantWishes();
        const std::vector<int> order = graph.inOrder(allSteps(graph));
        std::vector<int> hooks(order.size(), static_cast<int>(production_.items.size()));
        for (auto each = order.rbegin(); each != order.rend(); ++each) {
            const Graph::Node& node = graph.nodes[*each];
            int& hook = hooks[*each];
            const int ready = node.step.kind == Kind::visit ? node.pinned + 1 : std::max(node.pinned, node.earliest);
            if (ready > hook) return Cause{node.step.name + " is needed before it is parsed or known", node.where};
            if (node.pinned != absent) hook = node.pinned;
            for (const int need : node.step.needs) {
                const Graph::Node& other = graph.nodes[need];
                const bool sameItem =
                    node.step.kind == Kind::visit && other.step.kind == Kind::visit && other.pinned == hook;
                if (!sameItem) hooks[need] = std::min(hooks[need], hook);
            }
        }
        fillHooks(graph, order, hooks);
        return std::nullopt;
    }

    void fillHooks(const Graph& graph, const std::vector<int>& order, const std::vector<int>& hooks) {
        table_.postponed = graph.postponed;
        for (const int step : order)
            if (graph.nodes[step].step.kind != Kind::visit) table_.hooks[hooks[step]].push_back(graph.nodes[step].step);
        for (int i = 0; i < std::ssize(production_.declarations); ++i) {
            int lastDefinition = absent;
            for (const int step : graph.definitions[i]) lastDefinition = std::max(lastDefinition, hooks[step]);
            const bool isComputed = production_.declarations[i].isComputed();
            settleDeclaration(i, isComputed ? declaringRule(production_, i) : absent, lastDefinition);
        }
        if (!production_.scopes.empty()) table_.hooks.back().push_back({Kind::finish});
    }

    /// A name that is declared just where it becomes visible needs no step for that.
    void settleDeclaration(int declaration, int rule, int lastDefinition) {
        for (int hook = 0; hook < std::ssize(table_.hooks); ++hook) {
            std::vector<Step>& steps = table_.hooks[hook];
            const auto of = [&](Kind kind) {
                return std::ranges::find_if(steps,
                                            [&](const Step& s) { return s.kind == kind && s.index == declaration; });
            };
            if (of(Kind::reveal) == steps.end()) continue;
            if (const auto early = of(Kind::declareEarly); early != steps.end()) {
                early->kind = Kind::declare;
                steps.erase(of(Kind::reveal));
            } else if (std::ranges::any_of(steps,
                                           [&](const Step& s) { return s.kind == Kind::rule && s.index == rule; })) {
                steps.erase(of(Kind::reveal));
            }
            if (lastDefinition <= hook) continue;
            table_.revealsEarly = true;
            steps.push_back({Kind::beginDefinition});
            table_.hooks[lastDefinition].push_back({Kind::endDefinition});
        }
    }

    void defer() {
        splitForOrder();
        if (!toSplit_.empty()) return;
        Graph graph = findDependencies(spec_, facts_, production_, Mode::deferred);
        if (const auto cycle = graph.findCycle(); !cycle.empty()) return breakCycle(graph, cycle);
        graph.grantWishes();
        hookScopesAndNames();
        table_.postponed = graph.postponed;

        const bool awaitsAll = std::ranges::any_of(production_.scopes, &Scope::onward) || graph.postponed.empty();
        std::vector<int> preferred = allSteps(graph);
        // A lazy part exists only once the rule that holds it has run.
        std::ranges::stable_partition(preferred, [&](int step) { return graph.nodes[step].step.kind != Kind::lazy; });
        const auto late = std::ranges::stable_partition(
            preferred, [&](int step) { return awaitsAll || graph.nodes[step].isAwaited; });
        table_.awaited =
            static_cast<int>(graph.inOrder({preferred.begin(), late.begin()}).size()) + (awaitsAll ? 1 : 0);

        const std::vector<int> order = graph.inOrder(preferred);
        std::vector<int> places(order.size());
        for (int place = 0; const int step : order) places[step] = place++;
        for (const int index : order) {
            Step& step = table_.steps.emplace_back(graph.nodes[index].step);
            for (Carrier& chain : step.chains) chain.step = places[chain.step];
            for (int& need : step.needs) need = places[need];
            std::ranges::sort(step.needs);
            step.needs.erase(std::unique(step.needs.begin(), step.needs.end()), step.needs.end());
        }
        table_.steps.push_back({Kind::finish});
    }

    /// A frame declares its names when it is parsed, and takes its chains from the frame before it. So a child that is
    /// checked whole cannot come before it in a scope, nor beside it in a repetition.
    void splitForOrder() {
        for (int i = 0; const Occurrence& child : production_.occurrences) {
            if (child.nonterminal != absent && factsOf(i).framed) {
                for (const int mate : visitedWith(production_, i))
                    if (!factsOf(i).chains.empty() && !factsOf(mate).chains.empty()) split(mate);
                for (int other = 0; factsOf(i).leaks && other < std::ssize(production_.occurrences); ++other) {
                    const Occurrence& sibling = production_.occurrences[other];
                    if (sibling.nonterminal != absent && sibling.item <= child.item && factsOf(other).leaks &&
                        shareAScope(other, i))
                        split(other);
                }
            }
            ++i;
        }
    }

    [[nodiscard]] bool shareAScope(int one, int other) const {
        const auto goesTo = [&](int child, int scope) {
            return mayGoTo(production_, production_.occurrences[child].item, factsOf(child).leaked, scope);
        };
        for (int scope = absent; scope < std::ssize(production_.scopes); ++scope)
            if (goesTo(one, scope) && goesTo(other, scope)) return true;
        return false;
    }

    void split(int occurrence) {
        if (!factsOf(occurrence).framed) toSplit_.insert(occurrence);
    }

    void hookScopesAndNames() {
        auto& hooks = table_.hooks;
        for (int i = 0; const Declaration& declaration : production_.declarations) {
            if (declaration.visible == Declaration::Visible::fromItem)
                hooks[declaration.fromItem].push_back({Kind::reveal, i});
            ++i;
        }
        const int count = static_cast<int>(production_.scopes.size());
        const auto leave = [&](int hook) {
            for (int i = count - 1; i >= 0; --i)
                if (production_.scopes[i].endItem == hook) hooks[hook].push_back({Kind::leave, i});
        };
        const int last = static_cast<int>(production_.items.size());
        for (int hook = 0; hook <= last; ++hook) {
            if (hook != last) leave(hook);
            for (int i = 0; i < count; ++i)
                if (production_.scopes[i].firstItem == hook) hooks[hook].push_back({Kind::open, i});
        }
        for (int i = 0; i < std::ssize(production_.declarations); ++i)
            if (!production_.declarations[i].isComputed()) hooks.back().push_back({Kind::declare, i});
        leave(last);
    }

    /// No value depends on itself, or Flows would say so. The cycle runs through a child that is checked whole.
    void breakCycle(const Graph& graph, std::vector<int> cycle) {
        std::string whole;
        for (const int step : cycle) {
            if (graph.nodes[step].step.kind != Kind::visit) continue;
            for (const int occurrence : graph.nodes[step].step.occurrences)
                factsOf(occurrence).infers ? void(whole = production_.occurrences[occurrence].name) : split(occurrence);
        }
        if (!toSplit_.empty()) return;

        const auto isRule = [&](int step) { return graph.nodes[step].step.kind == Kind::rule; };
        if (const auto rule = std::ranges::find_if(cycle, isRule); rule != cycle.end())
            std::ranges::rotate(cycle, rule);
        const Graph::Node& first = graph.nodes[cycle.front()];
        std::string message = "these rules need each other: ";
        for (const int step : cycle) message += graph.nodes[step].step.name + " -> ";
        message += first.step.name;
        if (!whole.empty())
            message += "; the rules under " + whole + " unify types, so they run in order and " + whole +
                       " gives no attribute until it has all its inputs. Pass it a fresh() variable, and unify that "
                       "afterwards";
        diagnostics_.push_back({first.where, SpecCode("circular"), std::move(message)});
    }

    [[nodiscard]] bool passesListsUp(int nonterminal) const {
        return std::ranges::any_of(spec_.nonterminals[nonterminal].attributes,
                                   [&](int attribute) { return holdsList(spec_.attributes[attribute].sort); });
    }

    [[nodiscard]] bool makesLists() const {
        bool makes = false;
        forEachTermOf(production_, [&](const Term& term) {
            makes = makes || ownEffects(facts_, term).makesLists ||
                    (term.op == Term::Op::occurrence && term.sort.kind == Sort::Kind::list);
        });
        const auto isRepeated = [&](const Declaration& declaration) {
            if (declaration.isComputed())
                return table_.reveals(static_cast<int>(&declaration - production_.declarations.data()));
            return production_.occurrences[declaration.occurrence].count == Occurrence::Count::many;
        };
        return makes || std::ranges::any_of(production_.declarations, isRepeated) ||
               std::ranges::any_of(production_.occurrences, [&](const Occurrence& child) {
                   return child.nonterminal != absent &&
                          (passesListsUp(child.nonterminal) || facts_.nonterminals[child.nonterminal].framed);
               });
    }

    const Spec& spec_;
    const Facts& facts_;
    int index_;
    const Production& production_;
    std::set<int>& toSplit_;
    agrt::Diagnostics& diagnostics_;
    Timetable table_;
};

} // namespace

Timetable makeTimetable(const Spec& spec, const Facts& facts, int production, std::set<int>& toSplit,
                        agrt::Diagnostics& diagnostics) {
    return Scheduler(spec, facts, production, toSplit, diagnostics).run();
}

} // namespace ag::schedule
