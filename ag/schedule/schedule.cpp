#include "ag/schedule/schedule.hpp"

#include "ag/grammar/plan.hpp"
#include "ag/schedule/dependencies.hpp"

#include <algorithm>
#include <numeric>

namespace ag::schedule {

namespace {

using Kind = Step::Kind;

/// Every pair of steps may be compared, and a real alternative has a few dozen.
constexpr std::size_t maxRulesAndSymbols = 1000;

class Scheduler {
public:
    Scheduler(const Spec& spec, const Facts& facts, const Production& production, agrt::Diagnostics& diagnostics)
        : spec_(spec), facts_(facts), production_(production), diagnostics_(diagnostics) {}

    Timetable run() {
        table_.hooks.resize(production_.items.size() + 1);
        if (production_.rules.size() + production_.occurrences.size() > maxRulesAndSymbols) {
            report(production_.where, "limit",
                   "this alternative has more than the limit of " + std::to_string(maxRulesAndSymbols) +
                       " rules and symbols");
            return table_;
        }
        table_.deferred = standingCause();
        if (table_.deferred || !placeWhileParsing()) defer();
        table_.releasesLists = !passesListsUp(production_.nonterminal) && (table_.deferred || makesLists());
        return std::move(table_);
    }

private:
    void report(Location where, const char* code, std::string message) {
        diagnostics_.push_back({where, code, std::move(message)});
    }

    /// A reason to defer that holds however the rules are ordered.
    [[nodiscard]] std::optional<Cause> standingCause() const {
        for (const Declaration& declaration : production_.declarations)
            if (declaration.visible == Declaration::Visible::hoisted)
                return Cause{"it hoists a name", declaration.where};
        for (const Occurrence& child : production_.occurrences)
            if (child.nonterminal != absent && facts_.nonterminals[child.nonterminal].hoists)
                return Cause{child.name + " hoists names", child.where};
        if (facts_.nonterminals[production_.nonterminal].collected)
            return Cause{"it stands among hoisted names", production_.where};
        for (const Rule& rule : production_.rules)
            if (const auto lazies = lazyArguments(spec_, rule.term); !lazies.empty())
                return Cause{"it has a lazy part", lazies.front()->where};
        return std::nullopt;
    }

    static std::vector<int> allSteps(const Graph& graph) {
        std::vector<int> steps(graph.nodes.size());
        std::iota(steps.begin(), steps.end(), 0);
        return steps;
    }

    /// Gives each step the last hook before all that need it. Sets the cause if there is none.
    bool placeWhileParsing() {
        Graph graph = findDependencies(spec_, facts_, production_, Mode::whileParsing);
        if (const auto cycle = graph.findCycle(); !cycle.empty()) {
            table_.deferred = Cause{"its rules do not run from left to right", graph.nodes[cycle.front()].where};
            return false;
        }
        graph.grantWishes();
        const std::vector<int> order = graph.inOrder(allSteps(graph));
        std::vector<int> hooks(order.size(), static_cast<int>(production_.items.size()));
        for (auto each = order.rbegin(); each != order.rend(); ++each) {
            const Graph::Node& node = graph.nodes[*each];
            int& hook = hooks[*each];
            const int ready = node.step.kind == Kind::visit ? node.pinned + 1 : std::max(node.pinned, node.earliest);
            if (ready > hook) {
                table_.deferred = Cause{node.name + " is needed before it is parsed or known", node.where};
                return false;
            }
            if (node.pinned != absent) hook = node.pinned;
            for (const int need : node.step.needs) {
                const Graph::Node& other = graph.nodes[need];
                const bool sameItem =
                    node.step.kind == Kind::visit && other.step.kind == Kind::visit && other.pinned == hook;
                if (!sameItem) hooks[need] = std::min(hooks[need], hook);
            }
        }
        fillHooks(graph, order, hooks);
        return true;
    }

    void fillHooks(const Graph& graph, const std::vector<int>& order, const std::vector<int>& hooks) {
        table_.stored = graph.stored;
        for (const int step : order)
            if (graph.nodes[step].step.kind != Kind::visit) table_.hooks[hooks[step]].push_back(graph.nodes[step].step);
        for (int i = 0; i < std::ssize(production_.declarations); ++i) {
            int lastDefinition = absent;
            for (const int step : graph.definitions[i]) lastDefinition = std::max(lastDefinition, hooks[step]);
            settleDeclaration(i, lastDefinition);
        }
        if (!production_.scopes.empty()) table_.hooks.back().push_back({Kind::finish});
    }

    void settleDeclaration(int declaration, int lastDefinition) {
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
            }
            if (lastDefinition <= hook) continue;
            steps.push_back({Kind::beginDefinition});
            table_.hooks[lastDefinition].push_back({Kind::endDefinition});
        }
    }

    void defer() {
        Graph graph = findDependencies(spec_, facts_, production_, Mode::deferred);
        table_.stored = graph.stored;
        if (const auto cycle = graph.findCycle(); !cycle.empty()) return reportCycle(graph, cycle);
        graph.grantWishes();
        checkChains(graph);
        hookScopesAndNames();

        const bool allUrgent =
            std::ranges::any_of(production_.scopes, &Scope::onward) ||
            std::ranges::none_of(graph.nodes, [](auto& node) { return node.step.kind == Kind::lazy; });
        std::vector<int> preferred = allSteps(graph);
        // A lazy part exists only once the rule that holds it has run.
        std::ranges::stable_partition(preferred, [&](int step) { return graph.nodes[step].step.kind != Kind::lazy; });
        const auto late =
            std::ranges::stable_partition(preferred, [&](int step) { return allUrgent || graph.nodes[step].urgent; });
        table_.urgent = static_cast<int>(graph.inOrder({preferred.begin(), late.begin()}).size()) + (allUrgent ? 1 : 0);

        const std::vector<int> order = graph.inOrder(preferred);
        std::vector<int> places(order.size());
        for (int place = 0; const int step : order) places[step] = place++;
        for (const int step : order) {
            std::vector<int>& needs = table_.steps.emplace_back(graph.nodes[step].step).needs;
            for (int& need : needs) need = places[need];
            std::ranges::sort(needs);
            needs.erase(std::unique(needs.begin(), needs.end()), needs.end());
        }
        table_.steps.push_back({Kind::finish});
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
        for (int i = 0; i < std::ssize(production_.declarations); ++i) hooks.back().push_back({Kind::declare, i});
        leave(last);
    }

    void reportCycle(const Graph& graph, std::vector<int> cycle) {
        const auto isRule = [&](int step) { return graph.nodes[step].step.kind == Kind::rule; };
        if (const auto rule = std::ranges::find_if(cycle, isRule); rule != cycle.end())
            std::ranges::rotate(cycle, rule);
        std::string path;
        for (const int step : cycle)
            if (graph.nodes[step].step.kind != Kind::feed && graph.nodes[step].step.kind != Kind::inputs)
                path += graph.nodes[step].name + " -> ";
        const Graph::Node& first = graph.nodes[cycle.front()];
        const auto isVisit = [&](int step) { return graph.nodes[step].step.kind == Kind::visit; };
        const char* reason =
            std::ranges::any_of(cycle, isVisit) ? "; a child gives no attribute until it has all its inputs" : "";
        report(first.where, "circular", "these rules need each other: " + path + first.name + reason);
    }

    // What is computed on demand cannot depend on how far a chain has got.
    void checkChains(const Graph& graph) {
        std::vector<int> onDemand;
        const bool collected = facts_.nonterminals[production_.nonterminal].collected;
        if (collected)
            for (const auto& steps : graph.definitions) onDemand.insert(onDemand.end(), steps.begin(), steps.end());
        for (const int step : allSteps(graph))
            if (const Kind kind = graph.nodes[step].step.kind;
                kind == Kind::inputs || (collected && kind == Kind::lazy))
                onDemand.push_back(step);
        for (const int step : graph.inOrder(onDemand)) {
            const Graph::Node& node = graph.nodes[step];
            if (node.usesChains && (collected || node.step.kind == Kind::visit))
                report(node.where, "chain-order",
                       node.name +
                           " uses a chain, but names in its scope are hoisted, so it may be computed out of order");
        }
    }

    [[nodiscard]] bool passesListsUp(int nonterminal) const {
        return std::ranges::any_of(spec_.nonterminals[nonterminal].attributes,
                                   [&](int attribute) { return holdsList(spec_.attributes[attribute].sort); });
    }

    [[nodiscard]] bool makesLists() const {
        for (std::size_t i = 0; const Occurrence& child : production_.occurrences) {
            if (table_.stored[i++] && child.count == Occurrence::Count::many) return true;
            if (child.nonterminal != absent && passesListsUp(child.nonterminal)) return true;
        }
        return std::ranges::any_of(production_.rules,
                                   [&](const Rule& rule) { return effectsOf(facts_, rule.term).makesLists; });
    }

    const Spec& spec_;
    const Facts& facts_;
    const Production& production_;
    agrt::Diagnostics& diagnostics_;
    Timetable table_;
};

} // namespace

Schedule scheduleRules(const Spec& spec, agrt::Diagnostics& diagnostics) {
    Schedule schedule{gatherFacts(spec), {}};
    for (const Production& production : spec.productions)
        schedule.productions.push_back(Scheduler(spec, schedule.facts, production, diagnostics).run());
    return schedule;
}

std::vector<int> sharableItems(const Schedule& schedule) {
    std::vector<int> counts;
    for (const Timetable& table : schedule.productions) {
        const auto busy =
            std::find_if(table.hooks.begin(), table.hooks.end() - 1, [](auto& steps) { return !steps.empty(); });
        counts.push_back(table.deferred ? plan::deferredProduction : static_cast<int>(busy - table.hooks.begin()));
    }
    return counts;
}

} // namespace ag::schedule
