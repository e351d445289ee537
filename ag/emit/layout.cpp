#include "ag/emit/layout.hpp"

#include <algorithm>

namespace ag::emit {

namespace {

using schedule::Step;

class FrameLayout {
public:
    FrameLayout(Unit& unit, Code& out, std::vector<Layout>& layouts) : unit_(unit), out_(out), layouts_(layouts) {}

    void write(const plan::Frame& frame) {
        const int first = frame.productions.front();
        const std::string name = unit_.names.namer.prefixed("Frame_", unit_.names.productions[first]);
        if (unit_.schedule.productions[first].deferred) {
            out_.open("struct {} : DeferredFrame<Checker>", name);
        } else {
            out_.open("struct {} : Frame<Node>", name);
            out_.line("using Frame::Frame;");
        }
        if (std::ranges::any_of(frame.productions,
                                [&](int each) { return unit_.schedule.productions[each].releasesLists; }))
            out_.line("static constexpr bool releasesLists = true;");
        for (const int production : frame.productions) {
            layouts_[production].frame = name;
            addOccurrences(production);
            addValues(production);
            nameFunctions(production);
        }
        // A shared occurrence is stored if any alternative reads it.
        for (const int production : frame.productions)
            for (int i = 0; std::string & slot : layouts_[production].occurrences)
                slot = slots_[slotOf(production, i++)];
        out_.close(";");
    }

private:
    std::string member(std::string_view type, std::string_view name, std::string_view initial = "") {
        std::string unique = members_.plain(name);
        out_.line("{} {}{};", type, unique, initial);
        return unique;
    }

    [[nodiscard]] std::pair<int, int> slotOf(int production, int occurrence) const {
        return {unit_.plan.owners[production][occurrence], occurrence};
    }

    void addOccurrences(int index) {
        const Production& production = unit_.spec.productions[index];
        layouts_[index].occurrences.resize(production.occurrences.size());
        for (int i = 0; i < std::ssize(production.occurrences); ++i) {
            const Occurrence& occurrence = production.occurrences[i];
            std::string& slot = slots_[slotOf(index, i)];
            if (!unit_.schedule.productions[index].stored[i] || !slot.empty()) continue;
            const std::string one = occurrence.nonterminal != absent ? "Node" : "Token";
            if (occurrence.count == Occurrence::Count::one) {
                slot = member(one, occurrence.name);
            } else {
                const bool many = occurrence.count == Occurrence::Count::many;
                const std::string type = (many ? "List<" : "Option<") + one + ">";
                slot = member(type, occurrence.name, " = " + type + (many ? "::empty()" : "::none()"));
            }
        }
    }

    void addValues(int index) {
        const Production& production = unit_.spec.productions[index];
        const schedule::Timetable& table = unit_.schedule.productions[index];
        Layout& layout = layouts_[index];
        layout.variables.resize(production.variables.size());
        const auto store = [&](int variable) {
            const Variable& stored = production.variables[variable];
            if (layout.variables[variable].empty())
                layout.variables[variable] = member(cppType(stored.sort), stored.name);
        };
        for (const Scope& scope : production.scopes) {
            const bool kept = scope.variable != absent;
            layout.scopes.push_back(member("Scope", kept ? production.variables[scope.variable].name : "scope"));
            if (kept) layout.variables[scope.variable] = layout.scopes.back();
        }
        for (const Rule& rule : production.rules) {
            if (rule.form == Rule::Form::let) store(rule.target);
            layout.inputs.emplace_back();
            if (rule.form != Rule::Form::input) continue;
            const Attribute& attribute = unit_.spec.attributes[rule.target];
            layout.inputs.back() =
                member(cppType(attribute.sort), production.occurrences[rule.occurrence].name + " " + attribute.name);
        }
        layout.heritages.resize(production.occurrences.size());
        layout.waiting.resize(production.occurrences.size());
        for (const Step& step : table.steps) {
            if (step.kind == Step::Kind::inputs)
                layout.heritages[step.index] =
                    member("HeritageOf<Inputs>", production.occurrences[step.index].name + " inputs");
            if (step.kind == Step::Kind::visit) {
                const Occurrence& first = production.occurrences[step.index];
                const std::string waiting =
                    first.count == Occurrence::Count::many
                        ? member("List<Postponed>", first.name + " waiting", " = List<Postponed>::empty()")
                        : member("Postponed", first.name + " waiting");
                for (const int occurrence : step.occurrences) layout.waiting[occurrence] = waiting;
            }
            if (step.kind != Step::Kind::lazy) continue;
            layout.lazies[step.term] = member("Word", "lazy");
            // It may read what a pattern around it has bound.
            forEachTerm(*step.term, [&](const Term& term) {
                if (term.op == Term::Op::variable) store(term.index);
            });
        }
        for (const Declaration& declaration : production.declarations) {
            const bool noted = table.deferred && declaration.visible == Declaration::Visible::fromItem;
            layout.visibleFrom.push_back(noted ? member("std::uint32_t", "visibleFrom") : "");
        }
    }

    void nameFunctions(int index) {
        const Production& production = unit_.spec.productions[index];
        const schedule::Timetable& table = unit_.schedule.productions[index];
        const std::string& stem = unit_.names.productions[index];
        Namer& namer = unit_.names.namer;
        Layout& layout = layouts_[index];
        for (std::size_t hook = 0; hook < production.items.size(); ++hook)
            layout.hooks.push_back(
                table.hooks[hook].empty() ? "" : namer.prefixed("on_", fmt::format("{} item {}", stem, hook + 1)));
        layout.hooks.push_back(namer.prefixed("on_", stem));
        layout.exchanges.resize(production.occurrences.size());
        for (const Rule& rule : production.rules) {
            if (rule.form != Rule::Form::input || unit_.spec.attributes[rule.target].isChain()) continue;
            std::string& exchange = layout.exchanges[rule.occurrence];
            if (exchange.empty())
                exchange = namer.prefixed("inputs_", stem + " " + production.occurrences[rule.occurrence].name);
        }
        if (!table.deferred) return;
        layout.stepFunction = namer.prefixed("step_", stem);
        layout.steps = namer.prefixed("steps_", stem);
    }

    Unit& unit_;
    Code& out_;
    std::vector<Layout>& layouts_;
    Namer members_;
    std::map<std::pair<int, int>, std::string> slots_;
};

} // namespace

std::vector<Layout> layOutFrames(Unit& unit, Code& out) {
    std::vector<Layout> layouts(unit.spec.productions.size());
    for (const plan::Frame& frame : unit.plan.frames)
        if (layouts[frame.productions.front()].frame.empty()) FrameLayout(unit, out, layouts).write(frame);
    return layouts;
}

} // namespace ag::emit
