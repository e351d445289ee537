// The part of AlternativeChecker for `for (e, t) in zip(E, types) { e.wanted = t; }`.
#include "ag/sorts/alternative_checker.hpp"

#include <utility>

namespace ag {

using namespace terms;

namespace {

/// The `let`s among the statements that the last one needs, and then that one.
std::vector<Term> withLets(std::span<const Term> statements) {
    std::vector<Term> needed{statements.back()};
    for (auto each = statements.rbegin(); each != statements.rend(); ++each) {
        const auto reads = [&](const Term& later) { return readsAny(later, {each->index}); };
        if (each->op == Op::let && std::ranges::any_of(needed, reads)) needed.insert(needed.begin(), *each);
    }
    return needed;
}

} // namespace

void AlternativeChecker::takeItemInputs(Term& loop) {
    if (loop.op != Op::forEach) return;
    std::vector<Term>& body = loop.operands.back().operands;
    const auto isInput = [](const Term& statement) { return statement.op == Op::yield; };
    if (std::ranges::none_of(body, isInput)) return;

    // The lists are now walked more than once, but must be computed once.
    for (std::size_t i = 1; i + 1 < loop.operands.size(); i += 2) {
        Term& source = loop.operands[i];
        if (source.op == Op::occurrence || source.op == Op::variable || isBroken(source)) continue;
        Term held = newVariable(variables_, "", source.sort, source.where);
        production_.rules.push_back({Rule::Form::let, held.index, absent, std::exchange(source, held), held.where});
    }
    for (std::size_t i = 0; i < body.size(); ++i)
        if (isInput(body[i])) addItemInput(loop, withLets(std::span(body).first(i + 1)));

    // A `let` that only inputs read has moved to them.
    const std::vector<Term> written = body;
    std::erase_if(body, isInput);
    for (std::size_t i = body.size(); i-- > 0;) {
        const auto reads = [&](const Term& statement) { return readsAny(statement, {body[i].index}); };
        if (body[i].op == Op::let && std::ranges::none_of(body, reads) && std::ranges::any_of(written, reads))
            body.erase(body.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (body.empty()) loop = emptyBlock(loop.where);
}

void AlternativeChecker::addItemInput(const Term& loop, std::vector<Term> statements) {
    const Location where = statements.back().where;
    const int attribute = statements.back().index;
    const int child = static_cast<int>(statements.back().number);
    Term body = invented(terms::statement(Op::block, where));
    body.operands = std::move(statements);

    Term walk = invented(terms::statement(Op::forEach, loop.where));
    for (std::size_t i = 0; i + 1 < loop.operands.size(); i += 2) {
        const Term& source = loop.operands[i + 1];
        if (source.op != Op::occurrence || source.index != child)
            walk.operands.insert(walk.operands.end(), {loop.operands[i], source});
        else if (readsAny(body, {loop.operands[i].index}))
            return problems_.error(where, "circular", "an item's input cannot depend on that item");
    }
    if (walk.operands.empty())
        return problems_.error(where, "misplaced",
                               "this is the same for each item, so define it on the symbol itself, outside the loop");
    walk.operands.push_back(std::move(body));

    const Sort& sort = spec_.attributes[attribute].sort;
    Term pair = invented(make(Op::list, sorts::tupleOf({sorts::listOf(sort), sort}), where,
                              duplicate(wrap(Op::collect, sorts::listOf(sort), std::move(walk)), variables_),
                              invented(indexed(Op::inherited, attribute, sort, where))));
    production_.rules.push_back({Rule::Form::input, attribute, child, std::move(pair), where, true});
}

} // namespace ag
