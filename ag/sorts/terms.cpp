#include "ag/sorts/terms.hpp"

#include "ag/resolve/resolve.hpp"

namespace ag::terms {
namespace {

bool binds(const Term& term) { return term.op == Op::bindPattern || term.op == Op::letIn || term.op == Op::let; }

bool namesVariable(const Term& term) { return binds(term) || term.op == Op::variable; }

} // namespace

Term broken(Location where) { return make(Op::block, sorts::broken, where); }

bool isBroken(const Term& term) { return sorts::isBroken(term.sort); }

Term constant(Op op, std::int64_t number, Sort sort, Location where) {
    Term term = make(op, std::move(sort), where);
    term.number = number;
    return term;
}

Term text(std::string text, Location where) { return named(Op::text, std::move(text), sorts::text, where); }

Term here(Location where) { return make(Op::here, sorts::node, where); }

Term occurrence(const Production& production, int index, Location where) {
    const Occurrence& symbol = production.occurrences[index];
    if (symbol.nonterminal == unresolvedSymbol) return broken(where);
    Sort sort = symbol.nonterminal == absent ? sorts::token : Sort{Sort::Kind::node, symbol.nonterminal};
    if (symbol.count == Occurrence::Count::optional) sort = sorts::optionOf(sort);
    if (symbol.count == Occurrence::Count::many) sort = sorts::listOf(sort);
    return indexed(Op::occurrence, index, sort, where);
}

Term report(std::string code, Term place, Term message) {
    const Location where = message.where;
    return named(Op::report, std::move(code), sorts::open, where, std::move(place), std::move(message));
}

bool isReport(const Term& term) { return term.op == Op::report || term.op == Op::blame; }

Term invented(Term term) {
    term.implicit = true;
    return term;
}

Term whollyInvented(Term term) {
    forEachTerm(term, [](Term& each) { each.implicit = true; });
    return term;
}

Term wrap(Op op, Sort sort, Term operand) {
    const Location where = operand.where;
    return invented(make(op, std::move(sort), where, std::move(operand)));
}

Term asPlace(Term term) { return wrap(Op::place, sorts::node, std::move(term)); }

Term emptyBlock(Location where) { return invented(statement(Op::block, where)); }

Term newVariable(std::vector<Variable>& variables, std::string name, Sort sort, Location where) {
    Term read = indexed(Op::variable, sizeOf(variables), sort, where);
    read.implicit = name.empty();
    variables.push_back({std::move(name), std::move(sort), where});
    return read;
}

Term binding(const Term& variable) {
    Term pattern = variable;
    pattern.op = Op::bindPattern;
    return pattern;
}

std::set<int> variablesBoundIn(const Term& term) {
    std::set<int> bound;
    forEachTerm(term, [&](const Term& each) {
        if (binds(each)) bound.insert(each.index);
    });
    return bound;
}

bool readsAny(const Term& term, const std::set<int>& variables) {
    return anyTerm(term, [&](const Term& each) { return each.op == Op::variable && variables.contains(each.index); });
}

Term duplicate(Term term, std::vector<Variable>& variables) {
    std::map<int, int> renamed;
    for (const int old : variablesBoundIn(term)) {
        renamed[old] = sizeOf(variables);
        variables.push_back(variables[old]);
    }
    forEachTerm(term, [&](Term& each) {
        if (namesVariable(each) && renamed.contains(each.index)) each.index = renamed[each.index];
    });
    return term;
}

Term splice(const Body& body, std::vector<Variable>& variables) {
    Term term = whollyInvented(body.term);
    forEachTerm(term, [&](Term& each) {
        if (namesVariable(each)) each.index += sizeOf(variables);
    });
    variables.insert(variables.end(), body.variables.begin(), body.variables.end());
    return term;
}

} // namespace ag::terms
