#include "ag/primitives/table.hpp"
#include "ag/sorts/terms.hpp"
#include "tests/ag/sorts/fixture.hpp"

#include <span>

namespace sorts_test {
namespace {

using namespace ag;
using Op = Term::Op;
using Kind = Sort::Kind;

/// An independent statement of what each operation takes and gives.
class Auditor {
public:
    Auditor(const Spec& spec, const std::vector<Variable>& variables, const Production* production,
            std::string& breaches)
        : spec_(spec), variables_(variables), production_(production), breaches_(breaches) {}

    void bind(int variable) {
        inReach_.push_back(variable);
        if (!everBound_.insert(variable).second) breaches_ += "bound twice: " + variables_[variable].name + "\n";
    }

    void audit(const Term& term, const Sort& wanted) {
        if (!sorts::same(term.sort, wanted)) complain("wrong sort", term);
        const std::size_t outer = inReach_.size();
        visit(term);
        inReach_.resize(outer);
    }

private:
    void complain(std::string_view what, const Term& term) {
        breaches_ += fmt::format("{}: {}\n", what, show(term, spec_, variables_, production_));
    }

    void visit(const Term& term) {
        if (sorts::core(term.sort).kind == Kind::nothing && !sorts::same(term.sort, sorts::nothing))
            return complain("unfinished sort", term);
        if (!term.where.source) complain("no location", term);
        if (term.op == Op::variable && std::ranges::count(inReach_, term.index) == 0) complain("out of reach", term);
        visitOperands(term);
        if (!isWellSorted(term)) complain("ill-sorted", term);
    }

    void visitOperands(const Term& term) {
        const std::size_t outer = inReach_.size();
        // A `declare` under `if` or `for` is a block that binds the entry and gives it its defaults.
        const bool declares = term.op == Op::block && !term.operands.empty() && term.operands[0].op == Op::let &&
                              makesEntry(term.operands[0]);
        const bool bindsOnward = declares || term.op == Op::is || term.op == Op::both || term.op == Op::let ||
                                 (term.op >= Op::anyPattern && term.op <= Op::listPattern);
        const bool bindsWithin = bindsOnward || term.op == Op::forEach || term.op == Op::fold || term.op == Op::block ||
                                 term.op == Op::letIn;
        for (std::size_t i = 0; i < term.operands.size(); ++i) {
            visit(term.operands[i]);
            if (i == 0 && (term.op == Op::letIn || term.op == Op::let)) bind(term.index);
            if (!bindsWithin && !(term.op == Op::choice && i == 0)) inReach_.resize(outer);
        }
        if (term.op == Op::bindPattern) bind(term.index);
        if (!bindsOnward) inReach_.resize(outer);
    }

    static bool makesEntry(const Term& term) {
        return term.op == Op::declare || std::ranges::any_of(term.operands, makesEntry);
    }

    static bool takes(const Term& term, const std::vector<Sort>& sorts) {
        return std::ranges::equal(term.operands, sorts, sorts::same, &Term::sort);
    }

    static bool is(const Term& term, const Sort& result, const std::vector<Sort>& operands) {
        return sorts::same(term.sort, result) && takes(term, operands);
    }

    static std::vector<Sort> repeated(const Term& term, const std::vector<Sort>& group) {
        std::vector<Sort> all;
        while (all.size() < term.operands.size()) all.insert(all.end(), group.begin(), group.end());
        return all;
    }

    template <class Fields>
    static std::vector<Sort> sortsOf(const Fields& fields) {
        std::vector<Sort> all;
        for (const auto& field : fields) all.push_back(field.sort);
        return all;
    }

    static bool fitsBuiltin(const Term& term) {
        const PrimitiveInfo& function = infoOf(term.primitive);
        const Sort& first = term.operands.empty() ? term.sort : term.operands[0].sort;
        if (term.primitive == Primitive::fieldAt)
            return sorts::same(term.sort, first.inner.at(term.operands[1].number));
        if (term.primitive == Primitive::hasKey || term.primitive == Primitive::valueAt)
            return takes(term, {first, sorts::keyOf(first)});
        if (term.primitive == Primitive::itemsOf) return sorts::same(term.sort, sorts::listOf(first.element()));
        if (term.primitive == Primitive::nameAt) return is(term, sorts::token, {sorts::text, sorts::node});
        if (term.primitive == Primitive::repeats)
            return first.kind == Kind::list &&
                   is(term, sorts::listOf(sorts::tupleOf({sorts::integer, sorts::integer})), {first});
        if (term.primitive == Primitive::keepToken) return is(term, sorts::token, {sorts::token});
        if (term.primitive == Primitive::completeType)
            return is(term, sorts::nothing, {sorts::type, sorts::text, term.operands.back().sort});
        if (term.primitive == Primitive::keyCount) return sorts::hasKeys(first);
        if (sorts::hasKeys(function.result))
            return sorts::hasKeys(term.sort) && sorts::same(first.element(), term.sort.element());
        const bool isGeneric = !function.parameters.empty() && sorts::isOpen(sorts::core(function.parameters[0]));
        const auto instance = [&](const Sort& sort) {
            return isGeneric && sorts::isOpen(sorts::core(sort))
                       ? sorts::withCore(sort, term.operands[0].sort.element())
                       : sort;
        };
        std::vector<Sort> parameters;
        for (const Sort& parameter : function.parameters) parameters.push_back(instance(parameter));
        return is(term, instance(function.result), parameters);
    }

    static bool yields(const Term& statement, const Sort& sort) {
        if (statement.op == Op::yield) return takes(statement, {sort});
        return yields(statement.op == Op::choice ? statement.operands[1] : statement.operands.back(), sort);
    }

    static bool loopFits(const Term& loop) {
        for (std::size_t i = 0; i + 1 < loop.operands.size(); i += 2)
            if (!sorts::same(loop.operands[i].sort, loop.operands[i + 1].sort.element())) return false;
        return loop.operands.back().sort.kind == Kind::nothing;
    }

    static bool placesFit(const Term& term, std::size_t first, std::size_t step) {
        for (std::size_t i = first; i < term.operands.size(); i += step)
            if (term.operands[i].op != Op::place && term.operands[i].op != Op::here) return false;
        return true;
    }

    [[nodiscard]] bool nodeHas(const Sort& node, int attribute) const {
        return node.index == absent || spec_.attributes[attribute].isChain() ||
               std::ranges::count(spec_.nonterminals[node.index].attributes, attribute) == 1;
    }

    [[nodiscard]] bool isWellSorted(const Term& term) const {
        const Sort& own = term.sort;
        const Sort& first = term.operands.empty() ? sorts::nothing : term.operands[0].sort;
        const auto printable = [](const Term& piece) { return !sorts::holdsOccurrence(piece.sort); };
        switch (term.op) {
        case Op::format: return std::ranges::all_of(term.operands, printable);
        case Op::none:
        case Op::nonePattern: return own.kind == Kind::option;
        case Op::some:
        case Op::somePattern: return first.kind != Kind::option && is(term, sorts::optionOf(first), {first});
        case Op::list:
        case Op::listPattern:
            if (own.kind == Kind::tuple) return takes(term, own.inner);
            return own.kind == Kind::list && takes(term, repeated(term, {own.element()}));
        case Op::variable:
        case Op::bindPattern: return is(term, variables_[term.index].sort, {});
        case Op::attribute:
            return is(term, spec_.attributes[term.index].sort, {sorts::node}) && nodeHas(first, term.index);
        case Op::textOf: return first.kind == Kind::entry || first.kind == Kind::node || first.kind == Kind::token;
        case Op::construct: return is(term, sorts::type, sortsOf(spec_.types[term.index].parts));
        case Op::typePattern:
            return term.operands.empty() || is(term, sorts::type, sortsOf(spec_.types[term.index].parts));
        case Op::part: return takes(term, {sorts::type});
        case Op::call: {
            const Function& function = spec_.functions[term.index];
            return is(term, function.result,
                      sortsOf(std::span(function.body.variables).first(function.parameterCount)));
        }
        case Op::builtin: return fitsBuiltin(term);
        case Op::equal: return is(term, sorts::boolean, {first, first}) && !sorts::holdsOccurrence(first);
        case Op::is: return is(term, sorts::boolean, {first, first});
        case Op::negation:
        case Op::both:
        case Op::either: return is(term, sorts::boolean, repeated(term, {sorts::boolean}));
        case Op::choice: return takes(term, {sorts::boolean, own, own});
        case Op::orElse: return takes(term, {sorts::optionOf(own), own});
        case Op::letIn: return takes(term, {variables_[term.index].sort, own});
        case Op::let: return is(term, sorts::nothing, {variables_[term.index].sort});
        case Op::collect: return own.kind == Kind::list && yields(term.operands[0], own.element());
        case Op::fold: return takes(term, {own, own, sorts::nothing}) && yields(term.operands[2], own);
        case Op::textPattern: return is(term, sorts::text, {sorts::pattern});
        case Op::lookUp:
        case Op::tryLookUp: return first.kind == Kind::token || first.kind == Kind::text;
        case Op::declared:
            return is(term, sorts::entry, {sorts::token}) ||
                   (sorts::core(own).kind == Kind::entry && takes(term, {own}));
        case Op::declare:
            return is(term, sorts::entry, {sorts::token}) || is(term, sorts::entry, {sorts::token, sorts::scope});
        case Op::entryAttribute: return is(term, spec_.entryAttributes[term.index].sort, {sorts::entry});
        case Op::report: {
            Term said = term;
            std::erase_if(said.operands, [](const Term& operand) { return operand.op == Op::fix; });
            return takes(said, repeated(said, {sorts::node, sorts::text})) && placesFit(said, 0, 2);
        }
        case Op::fix: return first.kind == Kind::text && term.operands.back().op == Op::edit;
        case Op::edit:
            return (takes(term, {sorts::node}) || takes(term, {sorts::node, sorts::text})) && placesFit(term, 0, 2);
        case Op::blame:
            return takes(term, repeated(term, {sorts::boolean, sorts::node, sorts::text})) && placesFit(term, 1, 3);
        case Op::valuePattern:
        case Op::eitherPattern:
        case Op::block: return takes(term, repeated(term, {own}));
        case Op::forEach: return loopFits(term);
        case Op::contribute:
        case Op::setEntry: return is(term, sorts::nothing, {sorts::entry, spec_.entryAttributes[term.index].sort});
        default: return true;
        }
    }

    const Spec& spec_;
    const std::vector<Variable>& variables_;
    const Production* production_;
    std::string& breaches_;
    std::vector<int> inReach_;
    std::set<int> everBound_;
};

void auditProduction(const Spec& spec, const Production& production, std::string& breaches) {
    Auditor auditor(spec, production.variables, &production, breaches);
    for (const Rule& rule : production.rules)
        if (rule.form == Rule::Form::let) auditor.bind(rule.target);
    for (const Scope& scope : production.scopes)
        if (scope.variable != absent) auditor.bind(scope.variable);
    for (const Scope& scope : production.scopes)
        if (scope.base) auditor.audit(*scope.base, sorts::optionOf(sorts::scope));
    for (const Rule& rule : production.rules)
        auditor.audit(rule.term, rule.form == Rule::Form::statement ? sorts::nothing
                                 : rule.form == Rule::Form::let     ? production.variables[rule.target].sort
                                 : rule.isPerItem ? sorts::tupleOf({sorts::listOf(spec.attributes[rule.target].sort),
                                                                    spec.attributes[rule.target].sort})
                                                  : spec.attributes[rule.target].sort);
    for (const int attribute : spec.nonterminals[production.nonterminal].attributes) {
        const auto defines = [&](const Rule& rule) {
            return rule.form == Rule::Form::output && rule.target == attribute;
        };
        if (std::ranges::count_if(production.rules, defines) != 1)
            breaches += "not defined once: " + spec.attributes[attribute].name + "\n";
    }
}

} // namespace

std::string breachesOfContract(const Spec& spec) {
    std::string breaches;
    const auto auditBody = [&](const Body& body, int parameters, const Sort& sort) {
        Auditor auditor(spec, body.variables, nullptr, breaches);
        for (int parameter = 0; parameter < parameters; ++parameter) auditor.bind(parameter);
        auditor.audit(body.term, sort);
    };
    for (const Production& production : spec.productions) auditProduction(spec, production, breaches);
    for (const Function& function : spec.functions)
        if (function.form != Function::Form::external)
            auditBody(function.body, function.parameterCount, function.result);
    for (const Builtin& builtin : spec.builtins) auditBody(builtin.body, 1, sorts::nothing);
    for (const TypeConstructor& type : spec.types)
        if (type.show) auditBody(*type.show, sizeOf(type.parts), sorts::text);
    return breaches;
}

} // namespace sorts_test
