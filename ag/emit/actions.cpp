#include "ag/emit/parts.hpp"
#include "ag/emit/term_writer.hpp"
#include "ag/model/wording.hpp"

#include <algorithm>
#include <utility>

namespace ag::emit {

namespace {

using schedule::Step;
using Kind = Step::Kind;

class ActionWriter {
public:
    ActionWriter(Unit& unit, Code& out, int index, const Layout& layout)
        : unit_(unit), out_(out), index_(index), production_(unit.spec.productions[index]),
          table_(unit.schedule.productions[index]), layout_(layout) {}

    void write() {
        writeHeading();
        for (int i = 0; i < std::ssize(layout_.exchanges); ++i)
            if (!layout_.exchanges[i].empty()) writeExchange(i);
        if (table_.deferred) writeSteps();
        for (std::size_t hook = 0; hook < table_.hooks.size(); ++hook) {
            if (layout_.hooks[hook].empty()) continue;
            out_.open("inline void {}(Checker& c, {}& f, const Span& here)", layout_.hooks[hook], layout_.frame);
            TermWriter writer(unit_, out_, index_, layout_);
            for (const Step& step : table_.hooks[hook]) writeStep(step, writer);
            out_.close();
        }
        out_.blank();
    }

private:
    void writeHeading() {
        out_.comment(headingOf(unit_.spec, production_));
        Location previous;
        for (const Rule& rule : production_.rules)
            if (!rule.term.implicit && std::exchange(previous, rule.where) != rule.where)
                out_.comment("    " + oneLine(rule.where.text()));
    }

    void writeExchange(int occurrence) {
        out_.open("inline void {}(Checker& c, {}& f)", layout_.exchanges[occurrence], layout_.frame);
        forEachInput(occurrence, [&](const std::string& attribute, const std::string& value) {
            out_.line("std::swap(c.in.{}, f.{});", attribute, value);
        });
        out_.close();
    }

    template <class Visit>
    void forEachInput(int occurrence, const Visit& visit) const {
        for (std::size_t i = 0; const Rule& rule : production_.rules) {
            if (rule.form == Rule::Form::input && rule.occurrence == occurrence &&
                !unit_.spec.attributes[rule.target].isChain())
                visit(unit_.names.attributes[rule.target], layout_.inputs[i]);
            ++i;
        }
    }

    void writeSteps() {
        out_.open("[[gnu::noinline, gnu::flatten]] void {}(Checker& c, {}& f, int step)", layout_.stepFunction,
                  layout_.frame);
        out_.line("const Span here = f.self.span;");
        out_.open("switch (step)");
        for (int i = 0; const Step& step : table_.steps) {
            out_.open("case {}:", i++);
            for (const int need : step.needs) out_.line("need<{}>(c, f, {});", layout_.stepFunction, need);
            if (looksUp(step)) out_.line("c.scopes.enter(f.outer);");
            TermWriter writer(unit_, out_, index_, layout_);
            writeStep(step, writer);
            out_.line("break;");
            out_.close();
        }
        out_.close();
        out_.close();
        out_.line("constexpr Steps {}{{runSteps<{}, {}>, {}, {}}};", layout_.steps, layout_.frame, layout_.stepFunction,
                  table_.steps.size(), table_.urgent);
    }

    [[nodiscard]] bool looksUp(const Step& step) const {
        const Term* term = step.kind == Kind::rule ? &production_.rules[step.index].term : step.term;
        if (step.kind == Kind::extend) term = &*production_.scopes[step.index].base;
        return term != nullptr && schedule::effectsOf(unit_.schedule.facts, *term).looksUp;
    }

    void writeStep(const Step& step, TermWriter& writer) {
        switch (step.kind) {
        case Kind::open: return writeOpen(step.index);
        case Kind::extend: {
            const Term& base = *production_.scopes[step.index].base;
            writer.declareVariables(base);
            return out_.line("c.scopes.extend(f.{}, {});", layout_.scopes[step.index], writer.value(base));
        }
        case Kind::leave:
            // A deferred frame leaves its last scopes itself, and only if its steps do not follow at once.
            if (table_.deferred && !passesOnEarly(step.index) &&
                production_.scopes[step.index].endItem == std::ssize(production_.items))
                return;
            return out_.line("c.scopes.{}(f.{});", passesOnEarly(step.index) ? "passOn" : "leave",
                             layout_.scopes[step.index]);
        case Kind::declare:
        case Kind::declareEarly: return writeDeclaration(step);
        case Kind::reveal: return writeReveal(step.index);
        case Kind::beginDefinition:
        case Kind::endDefinition:
            if (std::ranges::any_of(unit_.schedule.productions, [](auto& table) { return table.deferred.has_value(); }))
                out_.line("c.agenda.{}Definition();", step.kind == Kind::beginDefinition ? "begin" : "end");
            return;
        case Kind::feed:
            return out_.line("c.chains.{} = f.{};", unit_.names.attributes[production_.rules[step.index].target],
                             layout_.inputs[step.index]);
        case Kind::inputs: return writeHeritage(step.index);
        case Kind::visit: return writeVisit(step);
        case Kind::rule: return writeRule(step.index, writer);
        case Kind::lazy: return writeLazy(*step.term, writer);
        case Kind::finish: return writeFinish();
        }
    }

    /// Among hoisted names, all is declared by the end of the parse.
    [[nodiscard]] bool passesOnEarly(int scope) const {
        return production_.scopes[scope].onward && unit_.schedule.facts.nonterminals[production_.nonterminal].collected;
    }

    void writeOpen(int index) {
        const Scope& scope = production_.scopes[index];
        out_.line("f.{} = c.scopes.open(here.{}{});", layout_.scopes[index], scope.firstItem == 0 ? "begin" : "end",
                  scope.variable != absent ? ", true" : "");
        if (opened_ == absent) opened_ = index;
    }

    [[nodiscard]] std::string scopeAround(int occurrence) const {
        const int scope = schedule::scopeOver(production_, production_.occurrences[occurrence].item);
        if (scope != absent) return "f." + layout_.scopes[scope];
        if (table_.deferred) return "f.outer";
        return opened_ != absent ? fmt::format("parentOf(f.{})", layout_.scopes[opened_]) : "c.scopes.current()";
    }

    /// Writes what `body` does to one token, for each token of the declaration.
    template <class WriteBody>
    void forEachToken(const Declaration& declaration, const WriteBody& body) {
        const std::string slot = "f." + layout_.occurrences[declaration.occurrence];
        if (production_.occurrences[declaration.occurrence].count == Occurrence::Count::one) return body(slot);
        out_.open("for (Token& name : tokensIn({}))", slot);
        body("name");
        out_.close();
    }

    void writeDeclaration(const Step& step) {
        const Declaration& declaration = production_.declarations[step.index];
        const std::string scope = scopeAround(declaration.occurrence);
        std::string from = step.kind == Kind::declare ? "here.end" : "Scopes::notYet";
        if (declaration.visible == Declaration::Visible::hoisted) from = fmt::format("recordOf({}).begin", scope);
        if (!layout_.visibleFrom[step.index].empty()) from = "f." + layout_.visibleFrom[step.index];
        if (table_.deferred)
            out_.table(fmt::format("static constexpr std::int16_t definitions{}[]", step.index),
                       definingSteps(step.index));
        forEachToken(declaration, [&](const std::string& token) {
            out_.line("c.declare({}, {}, {}, {});", token, scope, unit_.names.namespaces[declaration.space], from);
            if (table_.deferred) out_.line("c.agenda.define({}.entry, f, definitions{});", token, step.index);
        });
    }

    /// By entry attribute. There is one more, so that the array is never empty.
    [[nodiscard]] std::vector<std::string> definingSteps(int declaration) const {
        std::vector<std::string> steps(unit_.spec.entryAttributes.size() + 1, "-1");
        for (int i = 0; const Step& step : table_.steps) {
            if (step.kind == Kind::rule) {
                forEachTerm(production_.rules[step.index].term, [&](const Term& term) {
                    if (term.op == Term::Op::setEntry && term.number == 0 && term.operands[0].index == declaration)
                        steps[term.index] = std::to_string(i);
                });
            }
            ++i;
        }
        return steps;
    }

    void writeReveal(int index) {
        if (table_.deferred) return out_.line("f.{} = here.end;", layout_.visibleFrom[index]);
        forEachToken(production_.declarations[index],
                     [&](const std::string& token) { out_.line("recordOf({}.entry).visibleFrom = here.end;", token); });
    }

    void writeHeritage(int occurrence) {
        const std::string& heritage = layout_.heritages[occurrence];
        out_.line("f.{}.values = c.in;", heritage);
        forEachInput(occurrence, [&](const std::string& attribute, const std::string& value) {
            out_.line("f.{}.values.{} = f.{};", heritage, attribute, value);
        });
    }

    void writeVisit(const Step& step) {
        const std::string waiting = "f." + layout_.waiting[step.index];
        if (production_.occurrences[step.index].count != Occurrence::Count::many)
            return out_.line("{};", visit(step.index, waiting));
        out_.open("for (const Postponed& child : {})", waiting);
        for (const int occurrence : step.occurrences)
            out_.line("if (child.occurrence == {}) {};", occurrence, visit(occurrence, "child"));
        out_.close();
    }

    [[nodiscard]] std::string visit(int occurrence, const std::string& child) const {
        const std::string& exchange = layout_.exchanges[occurrence];
        return fmt::format("visitChild<{}, {}{}>(c, f, {}, {})",
                           unit_.routineNames[production_.occurrences[occurrence].nonterminal],
                           layout_.pointerTo(layout_.occurrences[occurrence]), exchange.empty() ? "" : ", " + exchange,
                           child, scopeAround(occurrence));
    }

    void writeRule(int index, TermWriter& writer) {
        const Rule& rule = production_.rules[index];
        writer.declareVariables(rule.term);
        if (rule.form == Rule::Form::statement) return writer.statement(rule.term);
        if (rule.form == Rule::Form::let) return writer.assign(writer.variable(rule.target), rule.term);
        const bool chain = unit_.spec.attributes[rule.target].isChain();
        const std::string target = rule.form == Rule::Form::input
                                       ? "f." + layout_.inputs[index]
                                       : (chain ? "c.chains." : "f.self.") + unit_.names.attributes[rule.target];
        chain ? out_.line("{} = {};", target, writer.lasting(rule.term)) : writer.assign(target, rule.term);
    }

    void writeLazy(const Term& part, TermWriter& writer) {
        const std::string& lazy = layout_.lazies.at(&part);
        out_.line("if (f.{} == 0) break;", lazy);
        writer.declareVariables(part);
        out_.line("c.agenda.fulfil(f.{}, {}, {}.bits);", lazy, unit_.sortInfo(part.sort), writer.value(part));
    }

    void writeFinish() {
        for (std::size_t i = production_.scopes.size(); i-- > 0;) {
            if (production_.scopes[i].onward && !passesOnEarly(static_cast<int>(i)))
                out_.line("c.scopes.closeOnward(f.{});", layout_.scopes[i]);
            else
                out_.line("c.scopes.close(f.{}{});", layout_.scopes[i], production_.nonterminal == 0 ? ", true" : "");
        }
        if (table_.deferred) out_.line("if (c.observer != nullptr) tellObserver(c, {}, f.self);", index_);
    }

    Unit& unit_;
    Code& out_;
    int index_;
    const Production& production_;
    const schedule::Timetable& table_;
    const Layout& layout_;
    int opened_ = absent; ///< The first of its scopes to have been opened, which is an outermost one.
};

} // namespace

void writeActions(Unit& unit, Code& out, int production, const Layout& layout) {
    ActionWriter(unit, out, production, layout).write();
}

} // namespace ag::emit
