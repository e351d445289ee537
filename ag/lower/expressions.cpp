#include "ag/lower/terms.hpp"
#include "ag/resolve/sort_algebra.hpp"

#include <algorithm>

namespace ag::lower {

using Op = Term::Op;
using enum Primitive;

TermLowering::TermLowering(Builder& out, const std::vector<Variable>& variables)
    : out_(out), context_(out.context), spec_(out.context.spec), variables_(variables), slots_(variables.size()) {}

TermLowering::TermLowering(Builder& out, int production, const Storage& storage)
    : TermLowering(out, out.context.spec.productions[production].variables) {
    production_ = &spec_.productions[production];
    table_ = &context_.schedule.productions[production];
    storage_ = &storage;
    isDeferred_ = table_->deferred.has_value();
    slots_ = storage.variables;
}

// Nothing that a term reads changes while its variables are in scope, so a variable is only another name for it.
void TermLowering::bind(int variable, Operand value) {
    if (storage_ != nullptr && storage_->variables[variable])
        out_.set(storage_->variables[variable], value);
    else if (value.member)
        out_.set(slots_[variable] = out_.shared(out_.variable("", value.type)), value);
    else
        slots_[variable] = out_.shared(value);
}

Operand TermLowering::variable(int index) {
    const Variable& named = variables_[index];
    if (!slots_[index])
        slots_[index] = out_.variable(named.name.empty() ? "bound" : named.name, slotTypeOf(named.sort));
    return slots_[index];
}

Operands TermLowering::values(const std::vector<Term>& terms) {
    Operands operands;
    for (const Term& term : terms) operands.push_back(value(term));
    return operands;
}

Operand TermLowering::throughVariable(const Term& term) {
    const Operand result = out_.variable("chosen", slotTypeOf(term.sort));
    assign(result, term);
    return result;
}

Operand TermLowering::value(const Term& term) {
    const auto operand = [&](std::size_t index) { return value(term.operands[index]); };
    const SlotType type = slotTypeOf(term.sort);
    if (const auto decimal = context_.constantInts.valueOf(term)) return as(type, context_.integer(*decimal));
    switch (term.op) {
    case Op::boolean: return context_.boolean(term.number != 0);
    case Op::text: return context_.text(term.text);
    case Op::enumerator:
        return context_.constant("enum " + spec_.enums[term.sort.index].values[term.number], type, term.number + 1);
    case Op::format: return out_.call(format, pieces(term));
    case Op::none: return context_.none();
    case Op::some: return as(type, operand(0));
    case Op::list: return list(term);
    case Op::variable: return variable(term.index);
    case Op::occurrence: return storage_->occurrences[term.index].value;
    case Op::here: return out_.here;
    case Op::ownAttribute: return context_.member(self, context_.nodes.outputs[term.index]);
    case Op::inherited: return inherited(term.index);
    case Op::childInput: return childInput(term);
    case Op::attribute: return attribute(term);
    case Op::place:
        if (slotTypeOf(term.operands[0].sort) == SlotType::node) return operand(0);
        return out_.call(nodeAt, {spanOf(term, context_.member(out_.here, context_.nodes.span))});
    case Op::textOf: return textOf(term.operands[0]);
    case Op::construct: return construct(term);
    case Op::part: return part(term);
    case Op::call: return call(term);
    case Op::builtin: return builtin(term);
    case Op::equal: return equal(term);
    case Op::negation: return out_.call(negation, {operand(0)});
    case Op::both:
    case Op::either: return logic(term);
    case Op::is: return matchWhole(term.operands[1], out_.shared(operand(0)));
    case Op::letIn: bind(term.index, operand(0)); return operand(1);
    case Op::collect: return collect(term, std::nullopt);
    case Op::fold: return fold(term);
    case Op::lookUp:
    case Op::tryLookUp: return lookUp(term);
    case Op::entries: return out_.call(entriesOf, {operand(0), context_.space(term.index)});
    case Op::declare: return declare(term);
    case Op::declared:
        return production_->declarations[term.index].isComputed()
                   ? operand(0)
                   : context_.member(operand(0), context_.nodes.tokenEntry);
    case Op::entryAttribute: {
        const Operands arguments{operand(0), context_.entryAttribute(term.index)};
        return out_.once({term.op, absent, arguments}, [&] { return out_.call(attributeOf, arguments, type); });
    }
    case Op::collected: return out_.call(readCollected, {operand(0), context_.entryAttribute(term.index)}, type);
    case Op::hides: return out_.call(hiddenBy, {operand(0)});
    case Op::report:
    case Op::blame: reportOrPostpone(term); return context_.errorValue(type);
    default: return throughVariable(term);
    }
}

Operand TermLowering::input(int attribute) {
    const Operand number = context_.globalNumber(attribute);
    return out_.once({Op::inherited, attribute, {}}, [&] {
        return out_.call(inputOf, {self, number}, context_.global(attribute).type);
    });
}

Operand TermLowering::inherited(int attribute) {
    if (!spec_.attributes[attribute].isChain()) return isDeferred_ ? input(attribute) : context_.global(attribute);
    if (!context_.facts.nonterminals[production_->nonterminal].framed)
        return context_.member(self, context_.nodes.chainsIn[attribute]);
    return storage_->carried.at({table_->find(schedule::Step::Kind::receive, attribute), attribute});
}

Operand TermLowering::childInput(const Term& term) {
    return storage_->inputs[schedule::findRule(*production_, Rule::Form::input, term.index, int(term.number))];
}

/// Any other may be the error value.
bool TermLowering::isSureNode(Operand node) const {
    const auto isOccurrence = [&](const KeptOccurrence& kept) { return kept.value == node; };
    return node == out_.here || sureNodes_.contains(node) ||
           (storage_ != nullptr && node.type == SlotType::node &&
            std::ranges::any_of(storage_->occurrences, isOccurrence));
}

Operand TermLowering::attribute(const Term& term) {
    const Operand node = value(term.operands[0]);
    const MemberId member = context_.nodes.outputs[term.index];
    const SlotType type = slotTypeOf(term.sort);
    // Only a function that nothing calls reads what no node has.
    if (!member) return context_.errorValue(type);
    if (context_.facts.readsFrame(term) && (isDeferred_ || production_ == nullptr))
        return out_.call(isDeferred_ ? outputOf : outputOfInScope, {node, context_.word(member)}, type);
    return isSureNode(node) ? context_.member(node, member) : out_.call(wordOf, {node, context_.word(member)}, type);
}

Operand TermLowering::lasting(const Term& term) {
    // What is in a chain has been kept already. Among deferred rules it may also be pending, and must not be read.
    const bool isOfChain =
        (term.op == Op::inherited || term.op == Op::attribute) && spec_.attributes[term.index].isChain();
    if (!schedule::holdsList(term.sort) || isOfChain || term.primitive == noKeys) return value(term);
    if (term.op == Op::builtin && term.primitive == join) {
        const Operands lists = values(term.operands);
        return out_.call(joinKept, {context_.sort(term.sort), lists[0], lists[1]});
    }
    if (term.op != Op::choice) return out_.call(keep, {context_.sort(term.sort), value(term)});
    const Operand result = out_.variable("kept", SlotType::any);
    const Operand condition = value(term.operands[0]);
    out_.set(result, context_.errorValue(result.type));
    const auto take = [&](std::size_t arm) { return [&, arm] { out_.set(result, lasting(term.operands[arm])); }; };
    out_.branch(condition, Test::isTrue, take(1), [&] { out_.branch(condition, Test::isFalse, take(2)); });
    return result;
}

Operands TermLowering::pieces(const Term& term) {
    std::string pattern;
    Operands arguments{{}};
    for (const Term& piece : term.op == Op::format ? std::span(term.operands) : std::span(&term, 1)) {
        if (piece.op == Op::text) {
            for (const char each : piece.text) pattern.append(each == '{' ? 2 : 1, each);
            continue;
        }
        pattern += "{}";
        arguments.push_back(context_.sort(piece.sort));
        arguments.push_back(value(piece));
    }
    arguments.front() = context_.string(pattern);
    return arguments;
}

Operand TermLowering::spanOf(const Term& term, Operand fallback) {
    const Term& thing = term.op == Op::place ? term.operands[0] : term;
    const Operand whole = value(thing);
    if (isSureNode(whole)) return context_.member(whole, context_.nodes.span);
    if (thing.sort.kind == Sort::Kind::list) return out_.call(spanOfList, {whole, fallback});
    const Sort::Kind kind = sorts::core(thing.sort).kind;
    return out_.call(kind == Sort::Kind::type    ? spanOfType
                     : kind == Sort::Kind::entry ? spanOfEntry
                                                 : Primitive::spanOf,
                     {kind == Sort::Kind::type ? whole : as(SlotType::any, whole), fallback});
}

Operand TermLowering::textOf(const Term& term) {
    return out_.call(term.sort.kind == Sort::Kind::token  ? textOfToken
                     : term.sort.kind == Sort::Kind::node ? textOfNode
                                                          : textOfEntry,
                     {value(term)});
}

Operand TermLowering::builtin(const Term& term) {
    const Term* const front = term.operands.empty() ? nullptr : &term.operands.front();
    if ((term.primitive == all || term.primitive == any) && front->op == Op::collect)
        return collect(*front, term.primitive == all ? both : either);
    // A long occurrence is not quoted, so it need not be copied.
    if (term.primitive == quote && front->op == Op::textOf && front->operands[0].sort.kind != Sort::Kind::entry)
        return out_.call(quoteNode, {value(front->operands[0])});
    // Interning a numeral would take longer than reading it.
    if (term.primitive == toInt && front->op == Op::textOf && front->operands[0].sort.kind == Sort::Kind::token)
        return out_.call(tokenToInt, {value(front->operands[0])}, slotTypeOf(term.sort));

    const PrimitiveInfo& info = infoOf(term.primitive);
    Operands arguments = values(term.operands);
    if (info.takesSort) {
        const auto generic = std::ranges::find_if(info.parameters, sorts::isOpen) - info.parameters.begin();
        arguments.insert(arguments.begin(),
                         context_.sort(term.operands[generic < std::ssize(info.parameters) ? generic : 0].sort));
    }
    return out_.call(term.primitive, std::move(arguments), slotTypeOf(term.sort));
}

Operand TermLowering::equal(const Term& term) {
    const Term& left = term.operands[0];
    const Term& right = term.operands[1];
    const bool isSpelling =
        left.op == Op::textOf && left.operands[0].sort.kind == Sort::Kind::token && right.op == Op::text;
    const Operand one = value(isSpelling ? left.operands[0] : left);
    const Operand other = value(right);
    return isSpelling ? out_.call(spells, {one, other}) : equal(left.sort, one, other);
}

Operand TermLowering::equal(const Sort& sort, Operand left, Operand right) {
    // Nothing but a variable can equal a type without parts and yet be another word.
    const bool isPlain = !context_.facts.hasTypeVariables &&
                         (left.kind == Operand::Kind::constant || right.kind == Operand::Kind::constant);
    if (sort.kind == Sort::Kind::type && !isPlain) return out_.call(sameType, {left, right});
    if (sort.inner.empty()) return out_.call(same, {left, right});
    return out_.call(Primitive::equal, {context_.sort(sort), left, right});
}

Operand TermLowering::logic(const Term& term) {
    const bool isAnd = term.op == Op::both;
    const Operand result = out_.variable(isAnd ? "both hold" : "either holds", SlotType::boolean);
    assign(result, term.operands[0]);
    const auto right = [&] {
        out_.move(result, out_.call(isAnd ? andThen : orElse, {result, value(term.operands[1])}));
    };
    const bool mayRecur = production_ == nullptr && schedule::makesCountedCall(context_.facts, term.operands[1]);
    out_.branch(result, isAnd ? Test::isNotFalse : Test::isNotTrue,
                [&] { mayRecur ? out_.branch(out_.call(mayGoOn, {result}), Test::isTrue, right) : right(); });
    return result;
}

void TermLowering::assign(Operand target, const Term& term) {
    if (term.op == Op::choice) return assignChoice(target, term);
    if (term.op == Op::orElse) return assignOrElse(target, term);
    if (term.op != Op::letIn) return out_.move(target, value(term));
    bind(term.index, value(term.operands[0]));
    assign(target, term.operands[1]);
}

void TermLowering::assignChoice(Operand target, const Term& term) {
    const Operand condition = value(term.operands[0]);
    const auto otherwise = [&] {
        out_.branch(
            condition, Test::isFalse, [&] { assign(target, term.operands[2]); },
            [&] { out_.set(target, context_.errorValue(target.type)); });
    };
    out_.branch(
        condition, Test::isTrue, [&] { assign(target, term.operands[1]); }, otherwise);
}

void TermLowering::assignOrElse(Operand target, const Term& term) {
    const Operand option = value(term.operands[0]);
    out_.branch(
        out_.call(isSome, {option}), Test::isFalse, [&] { assign(target, term.operands[1]); },
        [&] { out_.set(target, as(target.type, option)); });
}

} // namespace ag::lower
