// The part of TermLowering that makes lists and walks them.
#include "ag/lower/terms.hpp"

namespace ag::lower {

using Op = Term::Op;
using enum Primitive;

Operand TermLowering::list(const Term& term) {
    if (term.operands.empty()) return out_.call(noItems, {});
    const Operands items = values(term.operands);
    Operand result = out_.call(withRoom, {context_.number("", items.size())});
    for (const Operand each : items) result = out_.call(append, {result, each});
    return result;
}

Operand TermLowering::collect(const Term& term, std::optional<Primitive> fold) {
    const auto [source, read] = asProjection(term);
    if (source != nullptr && source->op == Op::occurrence && read->op == Op::attribute) {
        const auto& columns = storage_->occurrences[source->index].columns;
        if (const auto column = columns.find(read->index); column != columns.end())
            return fold ? out_.call(fold == both ? all : any, {column->second}) : column->second;
    }

    const Collector into{out_.variable("collected", fold ? SlotType::boolean : SlotType::any), fold};
    if (fold)
        out_.set(into.target, context_.boolean(fold == both));
    else if (source != nullptr && (source->op == Op::occurrence || source->op == Op::variable))
        out_.move(into.target, out_.call(withRoom, {out_.call(lengthOf, {value(*source)})}));
    else
        out_.move(into.target, out_.call(noItems, {}));
    collectors_.push_back(into);
    statement(term.operands[0]);
    collectors_.pop_back();
    return into.target;
}

Operand TermLowering::fold(const Term& term) {
    const Operand total = variable(term.operands[0].index);
    assign(total, term.operands[1]);
    collectors_.push_back({total, std::nullopt, true});
    statement(term.operands[2]);
    collectors_.pop_back();
    return total;
}

void TermLowering::yield(const Term& term) {
    const Operand each = value(term.operands[0]);
    const Collector& into = collectors_.back();
    if (into.isReplaced) return out_.set(into.target, each);
    out_.move(into.target, out_.call(into.fold.value_or(append), {into.target, each}));
}

/// For a comprehension that cannot tell whether an item belongs to it.
void TermLowering::spoilCollection() {
    if (collectors_.empty()) return;
    const Collector& into = collectors_.back();
    const Operand error = context_.errorValue(into.target.type);
    out_.move(into.target, into.fold ? out_.call(*into.fold, {into.target, error}) : error);
}

void TermLowering::forEach(const Term& term) {
    Operands sources;
    Operand count;
    for (std::size_t i = 1; i + 1 < term.operands.size(); i += 2) {
        const Term& source = term.operands[i];
        sources.push_back(value(source));
        if (!collectors_.empty() && source.op != Op::occurrence)
            out_.branch(out_.call(isError, {sources.back()}), Test::isTrue, [&] { spoilCollection(); });
        const Operand own = out_.call(source.sort.kind == Sort::Kind::list ? lengthOf : countOf, {sources.back()});
        count = count ? out_.call(fewer, {count, own}) : own;
    }
    out_.loop(count, [&](Operand index) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const Term& source = term.operands[2 * i + 1];
            const Term& pattern = term.operands[2 * i];
            const SlotType type = slotTypeOf(pattern.sort);
            const bool isList = source.sort.kind == Sort::Kind::list;
            const Operand each = isList ? out_.call(itemAt, {sources[i], index}, type) : as(type, sources[i]);
            if (pattern.op == Op::bindPattern)
                bind(pattern.index, each);
            else
                matchWhole(pattern, out_.shared(each));
            if (source.op == Op::occurrence) sureNodes_.insert(variable(pattern.index));
        }
        statement(term.operands.back());
    });
    if (sources.size() > 1) spoilUnreachedEntries(term, sources, count);
}

// A zip ends with its shortest list, and at once if one is the error value. An entry left pending would read as a
// cycle.
void TermLowering::spoilUnreachedEntries(const Term& loop, const Operands& sources, Operand reached) {
    for (const Term& inner : loop.operands.back().operands) {
        for (std::size_t i = 0; inner.op == Op::setEntry && inner.number == 0 && i < sources.size(); ++i) {
            if (loop.operands[2 * i].index != inner.operands[0].operands[0].index) continue;
            const bool isList = loop.operands[2 * i + 1].sort.kind == Sort::Kind::list;
            out_.loop(out_.call(isList ? lengthOf : countOf, {sources[i]}), [&](Operand index) {
                out_.branch(out_.call(isBelow, {index, reached}), Test::isFalse, [&] {
                    const Operand token = isList ? out_.call(itemAt, {sources[i], index}, SlotType::node) : sources[i];
                    out_.call(leaveUndefined, {token, context_.entryAttribute(inner.index)});
                });
            });
        }
    }
}

} // namespace ag::lower
