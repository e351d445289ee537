#include "ag/testing/instrument.hpp"

#include "ag/model/wording.hpp"
#include "ag/sorts/terms.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace ag::testing {
namespace {

using terms::emptyBlock, terms::invented, terms::isReport, terms::make;
using Op = Term::Op;

std::string spell(const Location& where) { return oneLine(where.text()); }

bool isStatement(const Term& term) { return term.sort.kind == Sort::Kind::nothing; }
bool shortCircuits(Op op) { return op == Op::both || op == Op::either; }
bool bindsNames(const Term& term) {
    return terms::anyTerm(term, [](const Term& each) { return each.op == Op::bindPattern && !each.implicit; });
}

/// A `match` is a chain of choices, each of which stands where its pattern does.
bool isArm(const Term& term) {
    return term.op == Op::choice && !isStatement(term) && term.where == term.operands[0].where;
}

/// What a choice was written as. After the last test of a `match` comes an arm that takes anything.
enum class Shape { plain, require, arm, lastTest };

Shape shapeOf(const Term& term) {
    if (term.op != Op::choice) return Shape::plain;
    const Term& rest = term.operands[2];
    if (isArm(term)) return isArm(rest) || (rest.op == Op::report && rest.implicit) ? Shape::arm : Shape::lastTest;
    return term.operands[1].op == Op::block && term.operands[1].implicit ? Shape::require : Shape::plain;
}

Term hook(Primitive primitive, std::int64_t number, const Location& where) {
    return terms::whollyInvented(
        terms::builtin(primitive, sorts::boolean, where, terms::constant(Op::integer, number, sorts::integer, where)));
}

Term logical(Op op, Term left, Term right) {
    const Location where = right.where;
    return invented(make(op, sorts::boolean, where, std::move(left), std::move(right)));
}

Term negation(Term term) { return terms::wrap(Op::negation, sorts::boolean, std::move(term)); }

Term choose(Term condition, Term whenTrue, Term whenFalse) {
    const Sort sort = whenFalse.sort;
    const Location where = whenFalse.where;
    return invented(make(Op::choice, sort, where, std::move(condition), std::move(whenTrue), std::move(whenFalse)));
}

Term countingStatement(Term probe) {
    const Location where = probe.where;
    return choose(std::move(probe), emptyBlock(where), emptyBlock(where));
}

class Instrumenter {
public:
    Instrumenter(Spec& spec, const InstrumentOptions& options) : spec_(spec), options_(options) {}

    Instruments run() && {
        for (auto& production : spec_.productions) visitProduction(production);
        for (auto& function : spec_.functions) {
            if (function.form == Function::Form::external) continue;
            visitBody(function.body, function.name);
            cover(function.body.term, function.where, fmt::format("'{}'", function.name));
        }
        for (auto& builtin : spec_.builtins) visitBody(builtin.body, builtin.name);
        for (auto& type : spec_.types)
            if (type.show) visitBody(*type.show, type.name);
        for (auto& attribute : spec_.attributes)
            if (attribute.root) visitBody(*attribute.root, attribute.name);
        numberNamesakes();
        return std::move(result_);
    }

private:
    /// The generator may have copied a phrase of the spec. The copies share a probe and a mutant.
    using Site = std::tuple<const agrt::Source*, std::uint32_t, std::uint32_t, std::string>;
    static Site siteOf(const Location& where, const std::string& what) {
        return {where.source, where.span.begin, where.span.end, what};
    }

    void visitProduction(Production& production) {
        owner_ = nameOf(spec_, production);
        variables_ = &production.variables;
        for (auto& rule : production.rules) visit(rule.term, {});
        for (auto& scope : production.scopes)
            if (scope.base) visit(*scope.base, {});
        if (auto counter = probe(production.where, "the alternative " + headingOf(spec_, production)))
            production.rules.push_back({.term = countingStatement(std::move(*counter)), .where = production.where});
    }

    void visitBody(Body& body, const std::string& owner) {
        owner_ = owner;
        variables_ = &body.variables;
        visit(body.term, {});
    }

    /// What a term's place in the rules means for it.
    struct Place {
        bool counted = true;    ///< A probe is hit whenever the term runs.
        bool inRequire = false; ///< Its report is dropped with the `require`.
        Op parent = Op::block;
    };

    /// Goes inside out, so that no probe or mutant is visited. What is invented keeps the place of what it wraps.
    void visit(Term& term, Place place) {
        if (term.op == Op::valuePattern) return;
        const Shape shape = shapeOf(term);
        const bool outerInMessage = std::exchange(inMessage_, inMessage_ || isReport(term));
        const Place inner{place.counted && !shortCircuits(term.op), place.inRequire || shape == Shape::require,
                          term.implicit ? Op::block : term.op};
        for (auto& operand : term.operands) visit(operand, inner);
        inMessage_ = outerInMessage;

        const bool isOperandOfChain = shortCircuits(place.parent) && term.op != place.parent;
        if (!term.implicit) rewrite(term, shape, place);
        if (isOperandOfChain) ignore(term, place.parent);
    }

    void rewrite(Term& term, Shape shape, Place place) {
        switch (term.op) {
        case Op::choice:
            return shape == Shape::arm || shape == Shape::lastTest ? visitArm(term, shape) : visitChoice(term, shape);
        case Op::orElse:
            return cover(term.operands[1], term.operands[1].where, "the fallback " + spell(term.operands[1].where));
        case Op::forEach: return cover(term.operands.back(), term.where, "the body of this 'for'");
        case Op::boolean: return negate(term);
        case Op::construct: return swapType(term);
        case Op::builtin:
            if (term.primitive == Primitive::completeType) drop(term, term.where, spell(term.where));
            return;
        case Op::contribute:
        case Op::call:
        case Op::report:
        case Op::blame:
            if (isStatement(term) && !place.inRequire) drop(term, term.where, spell(term.where));
            if (isReport(term) && !place.counted) cover(term, term.where, "this error");
            return;
        default: return;
        }
    }

    void visitChoice(Term& choice, Shape shape) {
        const Location where = choice.operands[0].where;
        const auto condition = spell(where);
        if (shape == Shape::require) drop(choice.operands[2], choice.where, "require " + condition);
        negate(choice.operands[0]);
        cover(choice.operands[1], where, fmt::format("the case where {} is true", condition));
        cover(choice.operands[2], where, fmt::format("the case where {} is false", condition));
    }

    void visitArm(Term& arm, Shape shape) {
        const auto pattern = spell(arm.where);
        if (auto chosen = mutant(arm.where, "drop the arm " + pattern))
            arm.operands[0] = logical(Op::both, negation(std::move(*chosen)), std::move(arm.operands[0]));
        cover(arm.operands[1], arm.where, "the arm " + pattern);
        if (shape == Shape::lastTest) cover(arm.operands[2], arm.operands[2].where, "the last arm");
    }

    /// Where a condition binds names, its branch cannot run without them, so it is only ever made false.
    void negate(Term& condition) {
        const bool binds = bindsNames(condition);
        if (auto chosen = mutant(condition.where, (binds ? "falsify " : "negate ") + spell(condition.where)))
            condition = logical(binds ? Op::both : Op::equal, negation(std::move(*chosen)), std::move(condition));
    }

    /// Makes an operand of `&&` true, or one of `||` false.
    void ignore(Term& operand, Op chain) {
        if (chain == Op::both && bindsNames(operand)) return;
        if (auto chosen = mutant(operand.where, "ignore " + spell(operand.where)))
            operand = chain == Op::both ? logical(Op::either, std::move(*chosen), std::move(operand))
                                        : logical(Op::both, negation(std::move(*chosen)), std::move(operand));
    }

    void drop(Term& statement, Location where, const std::string& what) {
        if (auto chosen = mutant(where, "drop " + what))
            statement = choose(std::move(*chosen), emptyBlock(where),
                               terms::wrap(Op::block, sorts::nothing, std::move(statement)));
    }

    void swapType(Term& type) {
        const auto isPlain = [&](int index) { return spec_.types[index].parts.empty() && !spec_.types[index].nominal; };
        if (!isPlain(type.index)) return;
        Term other = invented(type);
        do other.index = (other.index + 1) % static_cast<int>(spec_.types.size());
        while (!isPlain(other.index));
        if (other.index == type.index) return;
        const auto what = fmt::format("swap {} for {}", spec_.types[type.index].name, spec_.types[other.index].name);
        if (auto chosen = mutant(type.where, what))
            type = choose(std::move(*chosen), std::move(other), std::move(type));
    }

    /// Counts each time that a value or a statement runs.
    void cover(Term& term, Location where, const std::string& what) {
        auto counter = probe(where, what);
        if (!counter) return;
        const Sort sort = term.sort;
        const Location place = term.where;
        if (isStatement(term)) {
            term =
                invented(terms::statement(Op::block, place, countingStatement(std::move(*counter)), std::move(term)));
        } else {
            const int unread = terms::newVariable(*variables_, "", sorts::boolean, where).index;
            term = invented(terms::indexed(Op::letIn, unread, sort, place, std::move(*counter), std::move(term)));
        }
    }

    [[nodiscard]] bool isMeasured(const Location& where) const {
        return where.source && (!options_.only || where.source == options_.only);
    }

    std::optional<Term> probe(const Location& where, const std::string& what) {
        if (!options_.coverage || !isMeasured(where)) return std::nullopt;
        const auto [site, isNew] = points_.try_emplace(siteOf(where, what), result_.points.size());
        if (isNew) result_.points.push_back({where, what, probes_++});
        return hook(Primitive::probe, static_cast<std::int64_t>(result_.points[site->second].probe), where);
    }

    /// A condition that is true while this mutant is the chosen one.
    std::optional<Term> mutant(const Location& where, const std::string& what) {
        if (!options_.mutation || inMessage_ || !isMeasured(where)) return std::nullopt;
        auto& mutants = result_.mutants;
        const auto [site, isNew] = mutants_.try_emplace(siteOf(where, what), mutants.size());
        if (isNew) mutants.push_back({where, owner_ + ": " + what, probes_++, std::ssize(mutants) + 1});
        const Mutant& made = mutants[site->second];
        return logical(Op::both, hook(Primitive::probe, static_cast<std::int64_t>(made.probe), where),
                       hook(Primitive::mutant, made.number, where));
    }

    void numberNamesakes() {
        std::ranges::stable_sort(result_.mutants, {}, [](const Mutant& each) {
            return std::tie(each.where.source->name(), each.where.span.begin);
        });
        std::map<std::string, int> uses;
        for (auto& each : result_.mutants)
            if (const int use = ++uses[each.name]; use > 1) each.name += fmt::format(" #{}", use);
    }

    Spec& spec_;
    InstrumentOptions options_;
    Instruments result_;
    std::map<Site, std::size_t> points_;
    std::map<Site, std::size_t> mutants_;
    std::size_t probes_ = 0;
    std::string owner_;
    std::vector<Variable>* variables_ = nullptr;
    bool inMessage_ = false; ///< How a report is worded is not a rule.
};

} // namespace

Instruments instrument(Spec& spec, const InstrumentOptions& options) { return Instrumenter(spec, options).run(); }

} // namespace ag::testing
