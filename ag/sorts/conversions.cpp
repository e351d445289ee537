#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

namespace {

/// The one value that a `collect` yields, inside its loops and filters.
Term& yielded(Term& statement) {
    if (statement.op == Op::yield) return statement.operands[0];
    return yielded(statement.op == Op::choice ? statement.operands[1] : statement.operands.back());
}

std::string_view remedy(const Sort& from, const Sort& to) {
    if (from.kind == Sort::Kind::option && sorts::isOpen(from.element()))
        return "; only a sort that ends in '?' can be 'none'";
    if (from.kind == Sort::Kind::option && sorts::convertible(from.element(), to))
        return "; say what 'none' gives with '?\?'";
    if (sorts::holdsOccurrence(from) && !sorts::isContainer(from) && to.kind == Sort::Kind::text)
        return "; its source is '.text'";
    return "";
}

} // namespace

Term TermChecker::convert(Term term, const Sort& to, std::string_view role) {
    if (sorts::convertible(term.sort, to)) return coerce(std::move(term), to);
    return refuse(
        term.where, "sort",
        fmt::format("{} must be {}, but this is {}{}", role, spell(to), spell(term.sort), remedy(term.sort, to)));
}

/// Carries a conversion into the operands that make up a term's value, if it is that kind of term.
bool TermChecker::coerceParts(Term& term, const Sort& to) {
    const auto part = [&](Term& operand, const Sort& sort) { operand = coerce(std::move(operand), sort); };
    const bool keepsShape = term.sort.kind == to.kind;
    switch (term.op) {
    case Op::none:
    case Op::report:
    case Op::blame: return true;
    case Op::choice: part(term.operands[1], to); [[fallthrough]];
    case Op::letIn: part(term.operands.back(), to); return true;
    case Op::orElse:
        if (!sorts::holdsOpen(term.sort)) return false;
        part(term.operands[0], sorts::optionOf(to));
        part(term.operands[1], to);
        return true;
    case Op::some:
    case Op::list:
        for (std::size_t i = 0; keepsShape && i < term.operands.size(); ++i)
            part(term.operands[i], to.inner[to.kind == Kind::tuple ? i : 0]);
        return keepsShape;
    case Op::collect:
        if (keepsShape) part(yielded(term), to.element());
        return keepsShape;
    case Op::builtin:
        if (!keepsShape || (term.primitive != Primitive::setOf && term.primitive != Primitive::mapOf)) return false;
        part(term.operands[0], sorts::listOf(to.element()));
        return true;
    default: return false;
    }
}

Term TermChecker::coerce(Term term, const Sort& to) {
    const Location where = term.where;
    if (isBroken(term) || sorts::isBroken(to)) return broken(where);
    if (sorts::same(term.sort, to)) return term;
    if (sorts::core(term.sort).kind == Kind::token && sorts::core(to).kind == Kind::entry)
        if (auto entries = computedEntries(term)) return coerce(std::move(*entries), to);
    // These hold no tokens, and no other conversion changes a word.
    const bool keepsWords = to.kind == Kind::tuple || sorts::hasKeys(to);
    if (coerceParts(term, to) || keepsWords) {
        term.sort = to;
        return term;
    }
    if (sorts::isContainer(term.sort) && term.sort.kind == to.kind)
        return mapItems(std::move(term), where, [&](Term item) { return coerce(std::move(item), to.element()); });
    if (to.kind == Kind::option) return wrap(Op::some, to, coerce(std::move(term), to.element()));
    if (to.kind == Kind::node) return asPlace(std::move(term));
    Term entry = entryOf(std::move(term));
    if (entry.sort.kind != Kind::list) return entry;
    return refuse(where, "sort",
                  fmt::format("'{}' is overloaded, so this names a list of entries", spec_.namespaces.front().name));
}

Term TermChecker::settle(Term term) {
    if (!sorts::holdsOpen(term.sort)) return term;
    const Sort sort = sorts::settled(term.sort);
    return coerce(std::move(term), sort);
}

Sort TermChecker::unite(const std::vector<Term*>& terms, std::string_view what) {
    Sort sort = sorts::open;
    for (const Term* term : terms) {
        const auto wider = sorts::common(sort, term->sort);
        if (!wider)
            problems_.error(
                term->where, "sort",
                fmt::format("this is {}, but the {} before it is {}", spell(term->sort), what, spell(sort)));
        sort = wider.value_or(sorts::broken);
    }
    for (Term* term : terms) *term = coerce(std::move(*term), sort);
    return sort;
}

Term TermChecker::entryOf(Term token) {
    if (auto declared = declaredEntry(token)) return *declared;
    if (spec_.namespaces.empty())
        return refuse(token.where, "unknown-name",
                      "a token has only '.text' unless the spec has a namespace, such as 'names vars { ... }'");
    const Location where = token.where;
    return invented(indexed(Op::lookUp, 0, lookUpSort(0, false), where, std::move(token)));
}

Term TermChecker::sourceText(Term term) {
    if (!sorts::holdsOccurrence(term.sort)) return term;
    const Location where = term.where;
    return lift(std::move(term), where, [](Term one) { return wrap(Op::textOf, sorts::text, std::move(one)); });
}

int TermChecker::occurrenceBehind(const Term& term) const {
    if (term.op == Op::occurrence) return term.index;
    const auto found = term.op == Op::variable ? occurrenceOfVariable_.find(term.index) : occurrenceOfVariable_.end();
    return found == occurrenceOfVariable_.end() ? absent : found->second;
}

Term TermChecker::bind(const std::string& name, Sort sort, Location where, const Term& source) {
    Term variable = newVariable(variables_, name, std::move(sort), where);
    if (!name.empty()) surroundings_.locals.push_back(variable.index);
    occurrenceOfVariable_[variable.index] = occurrenceBehind(source);
    variables_[variable.index].origin = originOf(source, variables_);
    const Term entries = source.op == Op::variable ? asDeclared(source) : Term{};
    const Term& known = source.op == Op::variable ? entries : source;
    if (known.op == Op::declared && sorts::core(variable.sort).kind == Kind::entry &&
        sorts::core(known.operands[0].sort).kind == Kind::entry)
        declarationOfVariable_[variable.index] = known.index;
    return variable;
}

Term TermChecker::asDeclared(Term term) const {
    const auto found = term.op == Op::variable ? declarationOfVariable_.find(term.index) : declarationOfVariable_.end();
    if (found == declarationOfVariable_.end()) return term;
    const Sort sort = term.sort;
    Term entries = wrap(Op::declared, sort, std::move(term));
    entries.index = found->second;
    return entries;
}

Term TermChecker::mapItems(Term container, Location where, const Transform& transform) {
    const Term item = bind("", container.sort.element(), container.where, container);
    Term result = transform(item);
    if (isBroken(result)) return result;
    if (container.sort.kind == Kind::list) {
        const Sort sort = sorts::listOf(result.sort);
        Term loop = terms::statement(Op::forEach, where, binding(item), std::move(container),
                                     wrap(Op::yield, sorts::nothing, std::move(result)));
        return wrap(Op::collect, sort, invented(std::move(loop)));
    }
    const Sort sort = sorts::optionOf(result.sort);
    Term present = wrap(Op::somePattern, container.sort, binding(item));
    Term isPresent = invented(make(Op::is, sorts::boolean, where, std::move(container), std::move(present)));
    if (result.sort.kind != Kind::option) result = wrap(Op::some, sort, std::move(result));
    return invented(
        make(Op::choice, sort, where, std::move(isPresent), std::move(result), invented(make(Op::none, sort, where))));
}

Term TermChecker::lift(Term term, Location where, const Transform& transform) {
    if (isBroken(term)) return term;
    if (!sorts::isContainer(term.sort)) return transform(std::move(term));
    return mapItems(std::move(term), where, [&](Term item) { return lift(std::move(item), where, transform); });
}

} // namespace ag
