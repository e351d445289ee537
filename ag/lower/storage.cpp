#include "ag/lower/storage.hpp"

#include "ag/lower/merging.hpp"

#include <agrt/values/node_ref.hpp>

namespace ag::lower {

namespace {

using Op = Term::Op;
using Count = Occurrence::Count;
using StepKind = schedule::Step::Kind;

/// What the rules of a frame want of one occurrence.
struct Demand {
    bool nodes = false;
    bool isDeclared = false;
    std::set<int> columns;
    std::set<int> attributes;
};

class FrameLayout {
public:
    FrameLayout(Context& context, const std::vector<int>& productions, std::vector<Storage>& storages)
        : context_(context), spec_(context.spec), productions_(productions), storages_(storages),
          id_(context.checker.frames.add({"Frame " + context.nameOf(productions.front())})),
          frame_(context.checker.frames[id_]), isDeferred_(tableOf(productions.front()).deferred) {}

    void run() {
        if (isDeferred_)
            frame_.words = agrt::Deferred::words + context_.nodes.words[spec_.productions[productions_[0]].nonterminal];
        for (const int production : productions_) noteDemands(production);
        for (const int production : productions_) {
            frame_.releasesLists = frame_.releasesLists || tableOf(production).releasesLists;
            storages_[production].frame = id_;
            addOccurrences(production);
            addValues(production);
            if (isDeferred_) addDeferredValues(production);
        }
    }

private:
    [[nodiscard]] const schedule::Timetable& tableOf(int production) const {
        return context_.schedule.productions[production];
    }

    /// Alternatives with a common prefix share its occurrences.
    [[nodiscard]] std::pair<int, int> keyOf(int production, int occurrence) const {
        return {context_.plan.owners[production][occurrence], occurrence};
    }

    Operand field(std::string name, SlotType type, int words = 0) {
        frame_.fields.push_back({std::move(name), type, words, frame_.words});
        frame_.words += std::max(words, 1);
        return {Operand::Kind::field, static_cast<int>(frame_.fields.size()) - 1, type};
    }

    void noteDemands(int index) {
        const Production& production = spec_.productions[index];
        for (const Rule& rule : production.rules) {
            noteDemands(index, rule.term);
            if (rule.isPerItem) demands_[keyOf(index, rule.occurrence)].nodes = true;
        }
        for (const Scope& scope : production.scopes)
            if (scope.base) noteDemands(index, *scope.base);
        for (const Declaration& declaration : production.declarations) {
            if (declaration.isComputed()) continue;
            Demand& demand = demands_[keyOf(index, declaration.occurrence)];
            demand.nodes = demand.isDeclared = true;
        }
        for (int i = 0; i < std::ssize(production.occurrences); ++i) {
            Demand& demand = demands_[keyOf(index, i)];
            const std::set<int>& read = context_.facts.attributesRead[index][i];
            demand.attributes.insert(read.begin(), read.end());
        }
    }

    void noteDemands(int production, const Term& term) {
        const auto [list, read] = asProjection(term);
        if (list != nullptr && list->op == Op::occurrence && read->op == Op::attribute && !isDeferred_) {
            demands_[keyOf(production, list->index)].columns.insert(read->index);
            return;
        }
        if (term.op == Op::occurrence) demands_[keyOf(production, term.index)].nodes = true;
        for (const Term& operand : term.operands) noteDemands(production, operand);
    }

    void addOccurrences(int production) {
        for (int i = 0; const Occurrence& occurrence : spec_.productions[production].occurrences) {
            const auto key = keyOf(production, i++);
            const auto [kept, isNew] = kept_.try_emplace(key);
            if (context_.nodes.sharedWithChild.contains(production))
                kept->second = {.value = self, .node = self, .columns = {}, .attributes = demands_[key].attributes};
            else if (isNew)
                kept->second = keep(occurrence, demands_[key]);
            storages_[production].occurrences.push_back(kept->second);
        }
    }

    KeptOccurrence keep(const Occurrence& occurrence, const Demand& demand) {
        KeptOccurrence kept{.value = {}, .node = {}, .columns = {}, .attributes = demand.attributes};
        for (const int attribute : demand.columns)
            kept.columns[attribute] = field(occurrence.name + " " + spec_.attributes[attribute].name, SlotType::any);
        const bool isToken = occurrence.nonterminal == absent;
        kept.isRead = demand.nodes || !demand.attributes.empty();
        if (!demand.nodes && (isToken || !isDeferred_)) return kept;

        if (occurrence.count != Count::many && (isToken || !isDeferred_)) {
            const int tokenWords = 1 + (demand.isDeclared ? agrt::NodeRef::entryWord : agrt::NodeRef::nameWord);
            kept.node = field(occurrence.name + (occurrence.count == Count::one ? "" : " node"), SlotType::node,
                              isToken ? tokenWords : context_.nodes.words[occurrence.nonterminal]);
        }
        const bool isOne = occurrence.count == Count::one;
        kept.value = isOne && kept.node ? kept.node : field(occurrence.name, isOne ? SlotType::node : SlotType::any);
        return kept;
    }

    void addValues(int index) {
        const Production& production = spec_.productions[index];
        Storage& storage = storages_[index];
        storage.variables.resize(production.variables.size());
        const auto store = [&](int variable) {
            const Variable& stored = production.variables[variable];
            if (!storage.variables[variable]) storage.variables[variable] = field(stored.name, slotTypeOf(stored.sort));
        };

        for (const Scope& scope : production.scopes) {
            if (scope.variable != absent) store(scope.variable);
            storage.scopes.push_back(scope.variable != absent && !scope.reopens ? storage.variables[scope.variable]
                                                                                : field("scope", SlotType::scope));
        }
        for (int i = 0; !isDeferred_ && i < std::ssize(production.declarations); ++i)
            if (production.declarations[i].isComputed() && tableOf(index).reveals(i))
                storage.unrevealed[i] = field("unrevealed", SlotType::any);
        for (const Rule& rule : production.rules) {
            if (rule.form == Rule::Form::let) store(rule.target);
            storage.inputs.emplace_back();
            if (rule.form != Rule::Form::input) continue;
            const Attribute& attribute = spec_.attributes[rule.target];
            storage.inputs.back() = field(production.occurrences[rule.occurrence].name + " " + attribute.name,
                                          rule.isPerItem ? SlotType::any : slotTypeOf(attribute.sort));
            if (rule.isPerItem)
                storage.outerInputs[{rule.occurrence, rule.target}] =
                    field("outer " + attribute.name, slotTypeOf(attribute.sort));
        }
        for (const Term* term : tableOf(index).postponed) {
            const bool isReport = term->op == Op::report || term->op == Op::blame;
            storage.postponed[term] =
                isDeferred_ || !isReport ? field("promise", SlotType::any) : field("report is due", SlotType::boolean);
            // It may read what a pattern around it has bound.
            forEachTerm(*term, [&](const Term& inner) {
                if (inner.op == Op::variable) store(inner.index);
            });
        }
    }

    void addDeferredValues(int index) {
        const Production& production = spec_.productions[index];
        Storage& storage = storages_[index];
        for (const Declaration& declaration : production.declarations)
            storage.visibleFrom.push_back(declaration.visible == Declaration::Visible::fromItem
                                              ? field("visible from", SlotType::number)
                                              : Operand{});
        const auto carry = [&](int step, int attribute) {
            const Attribute& carried = spec_.attributes[attribute];
            storage.carried[{step, attribute}] = field(carried.name, slotTypeOf(carried.sort));
        };
        for (int i = 0; const schedule::Step& step : tableOf(index).steps) {
            if (step.kind == StepKind::receive || step.kind == StepKind::thread) carry(i, step.index);
            if (step.kind == StepKind::rule && storage.inputs[step.index])
                storage.carried[{i, production.rules[step.index].target}] = storage.inputs[step.index];
            if (step.kind == StepKind::visit) {
                const Occurrence& first = production.occurrences[step.index];
                if (step.occurrences.size() > 1) storage.repetitions[step.index] = field("children", SlotType::any);
                if (!step.passesChainsToFrames)
                    for (const auto& chain : step.chains) carry(i, chain.attribute);
                else if (first.count == Count::many)
                    storage.lastFrames[step.index] = field("last frame", SlotType::node);
            }
            ++i;
        }
        mergeSteps(context_, index, storage);
    }

    Context& context_;
    const Spec& spec_;
    const std::vector<int>& productions_;
    std::vector<Storage>& storages_;
    FrameId id_;
    Frame& frame_;
    bool isDeferred_;
    std::map<std::pair<int, int>, Demand> demands_;
    std::map<std::pair<int, int>, KeptOccurrence> kept_;
};

} // namespace

std::vector<Storage> layOutFrames(Context& context) {
    std::vector<Storage> storages(context.spec.productions.size());
    for (const grammar::Frame& frame : context.plan.frames)
        if (!storages[frame.productions.front()].frame) FrameLayout(context, frame.productions, storages).run();
    return storages;
}

std::pair<const Term*, const Term*> asProjection(const Term& term) {
    if (term.op != Op::collect || term.operands[0].op != Op::forEach) return {};
    const std::vector<Term>& loop = term.operands[0].operands;
    if (loop.size() != 3 || loop[1].sort.kind != Sort::Kind::list || loop[2].op != Op::yield) return {};
    const Term& read = loop[2].operands[0];
    const bool readsItem = (read.op == Op::attribute || read.op == Op::textOf) && read.operands[0].op == Op::variable &&
                           read.operands[0].index == loop[0].index;
    return readsItem ? std::pair(&loop[1], &read) : std::pair<const Term*, const Term*>();
}

} // namespace ag::lower
