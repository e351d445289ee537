#include "ag/schedule/splitting.hpp"

#include "ag/schedule/demands.hpp"
#include "ag/schedule/steps.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

using Role = Flow::Value::Kind;
/// A value of an alternative's Flow.
using Place = std::pair<int, int>;

class Splitter {
public:
    Splitter(const Spec& spec, const Schedule& schedule, const Flows& flows)
        : spec_(spec), schedule_(schedule), flows_(flows), demands_(spec), definitions_(demands_.count()) {}

    std::vector<Split> run() {
        for (int i = 0; i < std::ssize(spec_.productions); ++i) noteDefinitions(i);
        findConsequences();
        std::vector<Split> splits;
        for (demand_ = 0; demand_ < demands_.count(); ++demand_) {
            if (std::ranges::none_of(definitions_[demand_], [&](Place each) { return leadsBack(Vertex::value, each); }))
                continue;
            for (const auto& [child, attributes] : wholeChildrenNeeded()) {
                judged_.clear();
                if (!factsOf(child).infers && !factsOf(child).computesNames &&
                    (doesTooMuch(nonterminalOf(child), attributes) || waitsForTooMuch(child, attributes)))
                    splits.push_back({child.first, child.second});
            }
        }
        return splits;
    }

private:
    /// What can be asked to run: a Place; a nonterminal whole, or for one attribute; whatever defines an input; or
    /// whatever defines a demand.
    enum class Vertex { value, whole, output, input, demand };

    [[nodiscard]] int nonterminalOf(Place child) const {
        return spec_.productions[child.first].occurrences[child.second].nonterminal;
    }
    [[nodiscard]] const NonterminalFacts& factsOf(Place child) const {
        return schedule_.facts.nonterminals[nonterminalOf(child)];
    }
    /// An alternative that is computed while parsing checks even a framed child whole.
    [[nodiscard]] bool isSplit(Place child) const {
        return factsOf(child).framed && !factsOf(child).infers && schedule_.productions[child.first].deferred;
    }

    [[nodiscard]] bool canBePending(int production, int declaration) const {
        const Production& own = spec_.productions[production];
        const Timetable& table = schedule_.productions[production];
        return schedule_.facts.nonterminals[own.nonterminal].framed ||
               (own.declarations[declaration].visible != Declaration::Visible::afterProduction &&
                (table.deferred || table.revealsEarly));
    }

    /// Whether the input of a child needs an attribute of that child or a later one. Every cycle without an entry or a
    /// lazy part has such an input.
    [[nodiscard]] bool comesFromTheRight(int production, int input) const {
        const std::vector<Flow::Value>& values = flows_[production].values;
        const std::vector<bool> needed = flows_.neededBy(production, {input});
        for (std::size_t i = 0; i < values.size(); ++i)
            if (needed[i] && values[i].kind == Role::childOutput && values[i].attribute != declaredNames &&
                values[i].index >= values[input].index)
                return true;
        return false;
    }

    void noteDefinitions(int production) {
        const Production& own = spec_.productions[production];
        const std::vector<Flow::Value>& values = flows_[production].values;
        for (int i = 0; i < std::ssize(values); ++i) {
            if (values[i].kind == Role::childInput) givers_[values[i].attribute].emplace_back(production, i);
            if (values[i].kind == Role::childInput && comesFromTheRight(production, i))
                definitions_[Demands::ofInput(values[i].attribute)].emplace_back(production, i);
            if (values[i].kind != Role::rule) continue;
            forEachTerm(*values[i].term, [&](const Term& term) {
                if (term.op == Term::Op::setEntry && term.number == 0 &&
                    canBePending(production, term.operands[0].index))
                    definitions_[demands_.ofEntry(own.declarations[term.operands[0].index].space, term.index)]
                        .emplace_back(production, i);
                for (std::size_t part = 0; term.op == Term::Op::construct && part < term.operands.size(); ++part) {
                    const auto lazy = std::ranges::find(values, &term.operands[part], &Flow::Value::term);
                    if (lazy != values.end())
                        definitions_[demands_.ofPart(spec_.types[term.index].parts[part].name)].emplace_back(
                            production, lazy - values.begin());
                }
            });
        }
    }

    int vertex(Vertex kind, Place key) {
        const auto [known, isNew] = vertices_.try_emplace({kind, key}, graph_.size());
        if (isNew) graph_.emplace_back();
        return known->second;
    }

    void link(int from, Vertex kind, Place key) {
        const int to = vertex(kind, key);
        graph_[from].push_back(to);
    }

    [[nodiscard]] std::vector<int> inputsOf(Place child) const {
        std::vector<int> inputs;
        for (int i = 0; const Flow::Value& value : flows_[child.first].values) {
            if (value.kind == Role::childInput && value.index == child.second) inputs.push_back(i);
            ++i;
        }
        return inputs;
    }

    void linkValue(int production, int index) {
        const Flow::Value& value = flows_[production].values[index];
        const int nonterminal = spec_.productions[production].nonterminal;
        const Place place{production, index};
        const int own = vertex(Vertex::value, place);
        for (const int need : flows_.needsOf(production, index)) link(own, Vertex::value, {production, need});
        if (value.term != nullptr)
            for (const int demand : made_[place] = demands_.madeBy(*value.term)) link(own, Vertex::demand, {demand, 0});
        if (value.kind != Role::lazy) link(vertex(Vertex::whole, {nonterminal, 0}), Vertex::value, place);
        if (value.kind == Role::output)
            link(vertex(Vertex::output, {nonterminal, value.attribute}), Vertex::value, place);
        if (value.kind == Role::input) link(own, Vertex::input, {value.attribute, 0});
        if (value.kind == Role::input) link(own, Vertex::demand, {Demands::ofInput(value.attribute), 0});
        if (value.kind == Role::childInput) link(vertex(Vertex::input, {value.attribute, 0}), Vertex::value, place);
        if (value.kind != Role::childOutput) return;

        const Place child{production, value.index};
        if (isSplit(child)) return link(own, Vertex::output, {nonterminalOf(child), value.attribute});
        if (factsOf(child).framed && value.attribute == declaredNames) return;
        for (const int mate : visitedWith(spec_.productions[production], value.index)) {
            link(own, Vertex::whole, {nonterminalOf({production, mate}), 0});
            for (const int input : inputsOf({production, mate})) link(own, Vertex::value, {production, input});
        }
    }

    /// For each vertex, all the demands that running it may lead to as things stand.
    void findConsequences() {
        for (int production = 0; production < std::ssize(spec_.productions); ++production) {
            for (int i = 0; i < std::ssize(flows_[production].values); ++i) linkValue(production, i);
            for (const Occurrence& child : spec_.productions[production].occurrences)
                if (child.nonterminal != absent)
                    link(vertex(Vertex::whole, {spec_.productions[production].nonterminal, 0}), Vertex::whole,
                         {child.nonterminal, 0});
        }
        for (int demand = 0; demand < demands_.count(); ++demand)
            for (const Place& each : definitions_[demand])
                link(vertex(Vertex::demand, {demand, 0}), Vertex::value, each);
        consequences_.assign(graph_.size(), grammar::Set(demands_.count()));
        for (const auto& [key, number] : vertices_)
            if (key.first == Vertex::demand) consequences_[number].set(key.second.first);
        grammar::includeSuccessors(graph_, consequences_);
    }

    [[nodiscard]] bool leadsBack(Vertex kind, Place key) const {
        const auto known = vertices_.find({kind, key});
        return known != vertices_.end() && consequences_[known->second][demand_];
    }

    /// The children that are checked whole for the demand's sake, each with the attributes that are wanted of it.
    std::map<Place, std::set<int>> wholeChildrenNeeded() {
        std::map<Place, std::set<int>> children;
        std::set<Place> seen;
        for (std::vector<Place> open = definitions_[demand_]; !open.empty();) {
            const auto [production, index] = open.back();
            open.pop_back();
            if (index == absent || !seen.emplace(production, index).second) continue;
            const Flow::Value& value = flows_[production].values[index];
            for (const int need : flows_.needsOf(production, index)) open.emplace_back(production, need);
            if (value.kind == Role::input &&
                schedule_.facts.nonterminals[spec_.productions[production].nonterminal].framed)
                std::ranges::copy_if(givers_[value.attribute], std::back_inserter(open), [&](Place giver) {
                    return schedule_.productions[giver.first].deferred &&
                           nonterminalOf({giver.first, flows_[giver.first].values[giver.second].index}) ==
                               spec_.productions[production].nonterminal;
                });
            if (value.kind != Role::childOutput) continue;
            const Place child{production, value.index};
            if (!isSplit(child)) {
                children[child].insert(value.attribute);
                continue;
            }
            for (const int inner : spec_.nonterminals[nonterminalOf(child)].productions)
                open.emplace_back(inner, flows_[inner].find(Role::output, absent, value.attribute));
        }
        return children;
    }

    /// Whether the demand can come up in an input that the attributes do not need, or in a child visited with this one.
    [[nodiscard]] bool waitsForTooMuch(Place child, const std::set<int>& attributes) const {
        const int production = child.first;
        std::vector<int> outputs;
        for (const int attribute : attributes)
            outputs.push_back(flows_[production].find(Role::childOutput, child.second, attribute));
        const std::vector<bool> needed = flows_.neededBy(production, outputs);
        return std::ranges::any_of(visitedWith(spec_.productions[production], child.second), [&](int mate) {
            return (mate != child.second && leadsBack(Vertex::whole, {nonterminalOf({production, mate}), 0})) ||
                   std::ranges::any_of(inputsOf({production, mate}), [&](int input) {
                       return !needed[input] && leadsBack(Vertex::value, {production, input});
                   });
        });
    }

    /// Whether a rule under the nonterminal that these attributes do not need can lead back to the demand.
    bool doesTooMuch(int nonterminal, const std::set<int>& attributes) {
        return judged_.emplace(nonterminal, attributes).second &&
               std::ranges::any_of(spec_.nonterminals[nonterminal].productions,
                                   [&](int production) { return alternativeDoesTooMuch(production, attributes); });
    }

    bool alternativeDoesTooMuch(int production, const std::set<int>& attributes) {
        const Flow& flow = flows_[production];
        std::vector<int> outputs;
        for (const int attribute : attributes) outputs.push_back(flow.find(Role::output, absent, attribute));
        const std::vector<bool> needed = flows_.neededBy(production, outputs);

        std::map<int, std::set<int>> wanted;
        for (int i = 0; i < std::ssize(flow.values); ++i) {
            const Flow::Value& value = flow.values[i];
            if (needed[i] && value.kind == Role::childOutput) wanted[value.index].insert(value.attribute);
            if (needed[i] || value.kind == Role::lazy) continue;
            if (value.kind == Role::input && leadsBack(Vertex::value, {production, i})) return true;
            if (std::ranges::any_of(made_[{production, i}], [&](int each) {
                    return leadsBack(Vertex::demand, {each, 0});
                }))
                return true;
        }
        for (int i = 0; const Occurrence& child : spec_.productions[production].occurrences) {
            const auto some = wanted.find(i++);
            if (child.nonterminal != absent &&
                (some != wanted.end() ? doesTooMuch(child.nonterminal, some->second)
                                      : leadsBack(Vertex::whole, {child.nonterminal, 0})))
                return true;
        }
        return false;
    }

    const Spec& spec_;
    const Schedule& schedule_;
    const Flows& flows_;
    const Demands demands_;
    std::vector<std::vector<Place>> definitions_; ///< By demand.
    std::map<int, std::vector<Place>> givers_;    ///< By inh or chain attribute: the inputs of children.
    std::map<Place, std::set<int>> made_;         ///< The demands that a value's own term makes.
    std::map<std::pair<Vertex, Place>, int> vertices_;
    grammar::Graph graph_;
    std::vector<grammar::Set> consequences_;

    int demand_ = 0; ///< The one that is being looked at.
    std::set<std::pair<int, std::set<int>>> judged_;
};

} // namespace

std::vector<Split> findSplits(const Spec& spec, const Schedule& schedule, const Flows& flows) {
    return Splitter(spec, schedule, flows).run();
}

} // namespace ag::schedule
