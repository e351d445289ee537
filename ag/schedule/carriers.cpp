#include "ag/schedule/carriers.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

using Kind = Step::Kind;

class CarrierLister {
public:
    CarrierLister(const Spec& spec, const Facts& facts, const Production& production, Steps& steps)
        : spec_(spec), facts_(facts), production_(production), own_(facts.nonterminals[production.nonterminal]),
          steps_(steps) {}

    void run() {
        for (const int chain : own_.chains) current_[chain] = receive(chain);
        history_[absent] = current_;
        for (int i = 0; i < std::ssize(production_.occurrences); ++i) {
            if (steps_.visits[i] == absent) continue;
            if (factsOf(i).framed) serveFrame(i);
            if (stepAt(steps_.visits[i]).index == i) threadThrough(steps_.visits[i]);
            history_[i] = current_;
        }
        for (const int chain : own_.chains) {
            if (findRule(production_, Rule::Form::output, chain) != absent) continue;
            const int send = add({.kind = Kind::send, .index = chain, .isAskedFor = own_.framed}, "");
            steps_.graph.nodes[send].isAwaited = true;
            take(send, {chain, current_[chain]});
        }
        for (int i = 0; const Rule& rule : production_.rules) {
            if (effectsOf(facts_, rule.term).generalizes) showGlobals(steps_.find(Kind::rule, i), rule.term);
            ++i;
        }
    }

private:
    Step& stepAt(int step) { return steps_.graph.nodes[step].step; }
    [[nodiscard]] const NonterminalFacts& factsOf(int occurrence) const {
        return facts_.nonterminals[production_.occurrences[occurrence].nonterminal];
    }

    int add(Step step, std::string owner) {
        if (owner.empty()) owner = spec_.nonterminals[production_.nonterminal].name;
        step.name = owner + "." + spec_.attributes[step.index].name;
        return steps_.add(std::move(step), production_.where);
    }

    int receive(int attribute) {
        const int known = steps_.find(Kind::receive, attribute);
        return known != absent ? known : add({Kind::receive, attribute}, "");
    }

    void take(int step, Carrier chain) {
        stepAt(step).chains.push_back(chain);
        stepAt(step).needs.push_back(chain.step);
    }

    void serveFrame(int occurrence) {
        for (const int attribute : factsOf(occurrence).inputs)
            if (findRule(production_, Rule::Form::input, attribute, occurrence) == absent)
                stepAt(receive(attribute)).isAskedFor = true;
        for (int i = 0; const Rule& rule : production_.rules) {
            if (rule.form == Rule::Form::input && rule.occurrence == occurrence)
                stepAt(steps_.find(Kind::rule, i)).isAskedFor = true;
            ++i;
        }
        const Occurrence& child = production_.occurrences[occurrence];
        if (factsOf(occurrence).awaitsNames)
            steps_.add({.kind = Kind::names,
                        .index = occurrence,
                        .name = "the names around " + child.name,
                        .isAskedFor = true},
                       child.where);
    }

    void threadThrough(int visit) {
        const std::vector<int> children = stepAt(visit).occurrences;
        std::set<int> chains;
        bool areFrames = false;
        for (const int child : children) {
            chains.insert(factsOf(child).chains.begin(), factsOf(child).chains.end());
            areFrames = areFrames || (factsOf(child).framed && !factsOf(child).chains.empty());
            for (int i = 0; const Rule& rule : production_.rules) {
                if (rule.form == Rule::Form::input && rule.occurrence == child &&
                    spec_.attributes[rule.target].isChain())
                    current_[rule.target] = steps_.find(Kind::rule, i);
                ++i;
            }
        }
        stepAt(visit).passesChainsToFrames = areFrames;
        for (const int chain : chains) {
            const Carrier before{chain, current_.at(chain)};
            if (areFrames) {
                stepAt(before.step).isAskedFor = true;
                stepAt(visit).chains.push_back(before);
                current_[chain] =
                    add({.kind = Kind::thread, .index = chain, .occurrences = children, .chains = {before}},
                        production_.occurrences[children.front()].name);
            } else {
                take(visit, before);
                current_[chain] = visit;
            }
        }
    }

    /// `generalize` spares the variables of the inputs, and of the chains as its last child left them.
    void showGlobals(int step, const Term& term) {
        int last = absent;
        forEachTerm(term, [&](const Term& inner) {
            if (inner.op == Term::Op::occurrence && history_.contains(inner.index)) last = std::max(last, inner.index);
        });
        for (const int attribute : own_.inputs)
            if (holdsTypes(spec_.attributes[attribute].sort)) stepAt(step).inputs.push_back(attribute);
        for (const auto& [chain, carrier] : history_[last])
            if (holdsTypes(spec_.attributes[chain].sort) && carrier != step) take(step, {chain, carrier});
    }

    const Spec& spec_;
    const Facts& facts_;
    const Production& production_;
    const NonterminalFacts& own_;
    Steps& steps_;
    std::map<int, int> current_;                ///< By chain: the step that gives it at this point.
    std::map<int, std::map<int, int>> history_; ///< The same after each child, and at the start.
};

} // namespace

void addCarriers(const Spec& spec, const Facts& facts, const Production& production, Steps& steps) {
    CarrierLister(spec, facts, production, steps).run();
}

} // namespace ag::schedule
