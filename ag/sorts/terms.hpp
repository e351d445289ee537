#pragma once

// Making and copying terms.

#include "ag/resolve/problems.hpp"
#include "ag/resolve/sort_algebra.hpp"

#include <set>

namespace ag::terms {

using Op = Term::Op;

template <std::same_as<Term>... Operands>
Term make(Op op, Sort sort, Location where, Operands... operands) {
    Term term{op, std::move(sort), where};
    (term.operands.push_back(std::move(operands)), ...);
    return term;
}

template <std::same_as<Term>... Operands>
Term indexed(Op op, int index, Sort sort, Location where, Operands... operands) {
    Term term = make(op, std::move(sort), where, std::move(operands)...);
    term.index = index;
    return term;
}

template <std::same_as<Term>... Operands>
Term named(Op op, std::string text, Sort sort, Location where, Operands... operands) {
    Term term = make(op, std::move(sort), where, std::move(operands)...);
    term.text = std::move(text);
    return term;
}

template <std::same_as<Term>... Operands>
Term builtin(Primitive primitive, Sort sort, Location where, Operands... operands) {
    Term term = make(Op::builtin, std::move(sort), where, std::move(operands)...);
    term.primitive = primitive;
    return term;
}

template <std::same_as<Term>... Operands>
Term statement(Op op, Location where, Operands... operands) {
    return make(op, sorts::nothing, where, std::move(operands)...);
}

/// Stands for a phrase whose mistake has been reported.
Term broken(Location where);
bool isBroken(const Term& term);

Term constant(Op op, std::int64_t number, Sort sort, Location where);
Term text(std::string text, Location where);
Term here(Location where);
Term occurrence(const Production& production, int index, Location where);
Term report(std::string code, Term place, Term message);
bool isReport(const Term& term);

/// Marks the term itself, but not its operands, as the generator's.
Term invented(Term term);
Term whollyInvented(Term term);
/// An invented term over one operand, at that operand's place.
Term wrap(Op op, Sort sort, Term operand);
/// The place of what a term gives, as a Node without attributes.
Term asPlace(Term term);
Term emptyBlock(Location where);

/// Makes a variable, and gives a term that reads it.
Term newVariable(std::vector<Variable>& variables, std::string name, Sort sort, Location where);
/// The pattern that binds a variable.
Term binding(const Term& variable);

std::set<int> variablesBoundIn(const Term& term);
bool readsAny(const Term& term, const std::set<int>& variables);
bool anyTerm(const Term& term, const auto& holds) {
    return holds(term) || std::ranges::any_of(term.operands, [&](const Term& inner) { return anyTerm(inner, holds); });
}

/// A copy that binds variables of its own.
Term duplicate(Term term, std::vector<Variable>& variables);
/// A body without parameters, as an invented term among other variables.
Term splice(const Body& body, std::vector<Variable>& variables);

} // namespace ag::terms
