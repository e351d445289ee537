// The part of TermLowering that makes types and reads their parts.
#include "ag/lower/terms.hpp"

#include <agrt/types/type_table.hpp>

#include <algorithm>

namespace ag::lower {

namespace {

/// A function that reads the part of that name from any type.
ProcedureId makePartReader(Context& context, const std::string& name, SlotType type) {
    Builder out(context, Procedure{"part " + name});
    out.here = out.parameter("here", SlotType::node);
    Operand whole = out.parameter("whole", SlotType::type);
    if (context.facts.hasTypeVariables) whole = out.call(Primitive::resolve, {whole});
    const Operand result = out.variable("part", type);
    out.giveBack(result);

    struct Holders {
        const Part* part;
        Operands arguments;
    };
    std::map<std::tuple<std::size_t, bool, bool>, Holders> byPlace;
    for (int i = 0; i < std::ssize(context.spec.types); ++i) {
        const std::vector<Part>& parts = context.spec.types[i].parts;
        if (const auto part = std::ranges::find(parts, name, &Part::name); part != parts.end())
            byPlace.try_emplace({part - parts.begin(), part->lazy, part->late}, Holders{&*part, {whole}})
                .first->second.arguments.push_back(context.constructor(i));
    }

    auto next = byPlace.begin();
    const Builder::Block tryNext = [&] {
        if (next == byPlace.end())
            return out.move(result, out.call(Primitive::lacksPart, {whole, context.string(name)}, type));
        const std::size_t index = std::get<0>(next->first);
        const Holders& holders = next++->second;
        out.branch(
            out.call(holders.arguments.size() == 2 ? Primitive::isMadeBy : Primitive::isMadeByAny, holders.arguments),
            Test::isTrue, [&] { out.move(result, readPart(out, whole, context.number("", index), *holders.part)); },
            tryNext);
    };
    tryNext();
    return out.id;
}

} // namespace

Operand readPart(Builder& out, Operand type, Operand index, const Part& part) {
    const SlotType result = slotTypeOf(part.sort);
    if (part.late) return out.call(Primitive::latePart, {type, index}, result);
    if (!part.lazy) return out.call(Primitive::partOf, {type, index}, result);
    return out.call(Primitive::lazyValue, {out.call(Primitive::partOf, {type, index})}, result);
}

Operand TermLowering::resolved(Operand type) {
    return context_.facts.hasTypeVariables ? out_.call(Primitive::resolve, {type}) : type;
}

Operand TermLowering::construct(const Term& term) {
    const TypeConstructor& type = spec_.types[term.index];
    if (type.parts.empty() && !type.nominal)
        return context_.constant("the " + type.name, SlotType::type, agrt::typeAt(term.index).bits);

    Operands arguments{context_.constructor(term.index)};
    for (std::size_t i = 0; const Term& part : term.operands) {
        if (!type.parts[i++].lazy) {
            arguments.push_back(value(part));
        } else if (isDeferred_ && storage_->postponed.contains(&part)) {
            const auto step = std::ranges::find(table_->steps, &part, &schedule::Step::term) - table_->steps.begin();
            arguments.push_back(storage_->postponed.at(&part));
            out_.move(arguments.back(), out_.call(Primitive::promise, {self, storage_->stepNumbers[step]}));
        } else {
            arguments.push_back(out_.call(Primitive::promiseKept, {context_.sort(part.sort), value(part)}));
        }
    }
    const auto isFlat = [](const Part& part) { return !part.lazy && !part.late && part.sort.inner.empty(); };
    // Where types are inferred, most hold variables and are not shared.
    if (!type.nominal && type.parts.size() <= 2 && std::ranges::all_of(type.parts, isFlat) &&
        !context_.facts.hasTypeVariables) {
        arguments.resize(3, context_.none());
        return out_.call(Primitive::makeFlatType, std::move(arguments));
    }
    return out_.call(Primitive::makeType, std::move(arguments));
}

Operand TermLowering::part(const Term& term) {
    const SlotType type = slotTypeOf(term.sort);
    ProcedureId& known = context_.partReaders[term.text];
    if (!known) known = makePartReader(context_, term.text, type);
    const Operands arguments{out_.here, value(term.operands[0])};
    const auto read = [&] { return out_.invoke(known, arguments, type); };
    // A variable may have been bound since the last time, or the type completed.
    return context_.facts.hasTypeVariables || context_.facts.lateParts.contains(term.text)
               ? read()
               : out_.once({term.op, known.index, arguments}, read);
}

} // namespace ag::lower
