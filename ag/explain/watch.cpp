#include "ag/explain/watch.hpp"

#include "ag/model/wording.hpp"
#include "ag/sorts/terms.hpp"

#include <utility>

namespace ag::explain {
namespace {

using terms::invented;
using Op = Term::Op;
using Kind = Sort::Kind;

bool isStorable(const Sort& sort) { return sorts::core(sort).kind != Kind::nothing && !sorts::holdsOccurrence(sort); }

bool isComputedEntry(const Term& term) {
    return term.op == Op::declared && sorts::core(term.operands[0].sort).kind == Kind::entry;
}

bool isName(const Term& term) { return term.op == Op::variable || term.op == Op::occurrence; }

/// What must be so for an operand to run; empty if it adds nothing to the condition around it.
std::string conditionFor(const Term& term, std::size_t operand) {
    if (operand == 0 || term.implicit || (term.op != Op::choice && term.op != Op::orElse)) return "";
    const Location& tested = term.operands[0].where;
    const std::string text = oneLine(tested.text());
    if (term.op == Op::orElse) return text + " is none";
    if (tested == term.where) return operand == 1 ? "the value matches " + text : "no earlier arm matches";
    return text + (operand == 1 ? " is true" : " is false");
}

class Watcher {
public:
    explicit Watcher(Spec& spec) : spec_(spec) {}

    Watches run() && {
        for (Production& production : spec_.productions) visitProduction(production);
        production_ = nullptr;
        rule_ = absent;
        for (Function& function : spec_.functions) {
            variables_ = &function.body.variables;
            showsCalls_ = function.form == Function::Form::rule;
            if (function.form != Function::Form::external) visit(function.body.term, "");
        }
        return std::move(watches_);
    }

private:
    void visitProduction(Production& production) {
        production_ = &production;
        variables_ = &production.variables;
        for (rule_ = 0; rule_ < std::ssize(production.rules); ++rule_) {
            Term& term = production.rules[rule_].term;
            // The scheduler knows a rule that restores a chain by its shape.
            if (term.op != Op::inherited) visit(term, "");
        }
    }

    void visit(Term& term, const std::string& condition) {
        if (term.op == Op::valuePattern || isComputedEntry(term)) return;
        for (std::size_t i = 0; i < term.operands.size(); ++i) {
            if (term.op == Op::entryAttribute && term.operands[0].op == Op::lookUp) {
                for (Term& operand : term.operands[0].operands) visit(operand, condition);
                break;
            }
            const std::string inner = conditionFor(term, i);
            visit(term.operands[i], inner.empty() ? condition : inner);
        }
        if (terms::isReport(term)) return watchReport(term, condition);
        if (term.op == Op::attribute) return watchAttribute(term);
        if (term.op == Op::entryAttribute) return watchEntryAttribute(term);
        if (term.op == Op::call && term.sort.kind == Kind::nothing) return mark(term, pointAt(term));
        if (term.op == Op::builtin) return watchInference(term);
        if (isWorthShowing(term)) watch(term, pointAt(term));
    }

    [[nodiscard]] bool isWorthShowing(const Term& term) const {
        if (!isStorable(term.sort)) return false;
        switch (term.op) {
        case Op::ownAttribute:
        case Op::inherited:
        case Op::collected:
        case Op::childInput: return true;
        case Op::call: return showsCalls_;
        case Op::lookUp:
        case Op::tryLookUp: return production_ != nullptr;
        case Op::variable: return production_ != nullptr && !(*variables_)[term.index].name.empty();
        default: return false;
        }
    }

    [[nodiscard]] Point pointAt(const Term& term) const {
        const int occurrence = term.op == Op::childInput ? static_cast<int>(term.number) : absent;
        return {term.op, term.index, occurrence, rule_, oneLine(term.where.text()), term.where};
    }

    void watchReport(Term& term, const std::string& condition) {
        Point point{Op::report, absent, absent, rule_, condition, term.where, false};
        isStorable(term.sort) ? watch(term, std::move(point)) : mark(term, std::move(point));
    }

    /// A reading after `unify` tells which rule bound a variable.
    void watchInference(Term& term) {
        Point point = pointAt(term);
        point.hasValue = false;
        point.makesVariables = term.primitive == Primitive::fresh || term.primitive == Primitive::instantiate;
        if (point.makesVariables || term.primitive == Primitive::unify) watch(term, std::move(point));
    }

    void watchAttribute(Term& term) {
        Point point = pointAt(term);
        const Term child = term.operands[0];
        if (child.op == Op::occurrence) {
            point.occurrence = child.index;
            point.label = production_->occurrences[child.index].name + '.' + spec_.attributes[term.index].name;
        }
        if (!isName(child)) return watchWithOwner(term, std::move(point), Primitive::watchChild);
        watch(term, std::move(point));
        addOwner(term, Primitive::watchChild, child);
    }

    void watchEntryAttribute(Term& term) {
        Term& entry = term.operands[0];
        if (entry.op == Op::declared) {
            // To name the entry itself would make the rule wait for all of its attributes.
            const Term owner = entry.operands[0];
            watch(term, pointAt(term));
            return addOwner(term, owner.sort.kind == Kind::entry ? Primitive::watchEntry : Primitive::watchChild,
                            owner);
        }
        watchWithOwner(term, pointAt(term), Primitive::watchEntry);
    }

    /// For an attribute of what is computed, such as `load(path, X).type`, which must still be computed only once.
    void watchWithOwner(Term& term, Point point, Primitive primitive) {
        Term& owner = term.operands[0];
        const Term held = terms::newVariable(*variables_, "", owner.sort, owner.where);
        Term found = std::exchange(owner, held);
        watch(term, std::move(point));
        addOwner(term, primitive, held);
        term = letIn(held.index, std::move(found), std::move(term));
    }

    static void addOwner(Term& watched, Primitive primitive, const Term& owner) {
        watched.primitive = primitive;
        watched.operands.push_back(owner);
    }

    static Term letIn(int variable, Term value, Term body) {
        const Sort sort = body.sort;
        const Location where = body.where;
        return invented(terms::indexed(Op::letIn, variable, sort, where, std::move(value), std::move(body)));
    }

    void watch(Term& term, Point point) {
        const Sort sort = term.sort;
        const Location where = term.where;
        Term number = terms::constant(Op::integer, std::ssize(watches_.points), sorts::integer, where);
        watches_.points.push_back(std::move(point));
        term = invented(terms::builtin(Primitive::watch, sort, where, std::move(number), std::move(term)));
    }

    /// For what has no value to keep: the point is passed after a statement, but before an expression.
    void mark(Term& term, Point point) {
        const Location where = term.where;
        Term marker = terms::constant(Op::boolean, 1, sorts::boolean, where);
        point.hasValue = false;
        watch(marker, std::move(point));
        if (term.sort.kind == Kind::nothing)
            term = invented(terms::statement(Op::block, where, std::move(term), std::move(marker)));
        else
            term = letIn(terms::newVariable(*variables_, "", sorts::boolean, where).index, std::move(marker),
                         std::move(term));
    }

    Spec& spec_;
    Watches watches_;
    const Production* production_ = nullptr;
    std::vector<Variable>* variables_ = nullptr;
    int rule_ = absent;
    bool showsCalls_ = true; ///< The calls that one function makes of another are too fine a detail.
};

} // namespace

Watches watchRules(Spec& spec) { return Watcher(spec).run(); }

} // namespace ag::explain
