// The part of TermLowering for patterns.
#include "ag/lower/terms.hpp"

#include <algorithm>
#include <numeric>

namespace ag::lower {

using Op = Term::Op;
using enum Primitive;

namespace {

/// For each part of the ancestor, the part of the type that stands for it; nothing if it does not extend the ancestor.
std::optional<std::vector<int>> partsAs(const Spec& spec, int type, int ancestor) {
    const TypeConstructor& own = spec.types[type];
    if (type == ancestor) {
        std::vector<int> same(own.parts.size());
        std::iota(same.begin(), same.end(), 0);
        return same;
    }
    auto parts = own.base != absent ? partsAs(spec, own.base, ancestor) : std::nullopt;
    if (parts)
        for (int& part : *parts) part = own.baseParts[part];
    return parts;
}

bool isBareType(const Term& pattern) { return pattern.op == Op::typePattern && pattern.operands.empty(); }

} // namespace

Operand TermLowering::matchWhole(const Term& pattern, Operand subject) {
    // If the subject is the error value, the right side of `&&` still reads them.
    forEachTerm(pattern, [&](const Term& inner) {
        if (inner.op == Op::bindPattern && &inner != &pattern)
            out_.set(variable(inner.index), context_.errorValue(variable(inner.index).type));
    });
    return match(pattern, subject);
}

Operand TermLowering::match(const Term& pattern, Operand subject) {
    const auto typeOfPart = [&](int index) { return slotTypeOf(pattern.operands[index].sort); };
    switch (pattern.op) {
    case Op::bindPattern: out_.move(variable(pattern.index), subject); return context_.boolean(true);
    case Op::valuePattern: return equal(pattern.sort, subject, value(pattern.operands[0]));
    case Op::textPattern: return out_.call(matchesPattern, {subject, value(pattern.operands[0])});
    case Op::typePattern: return matchType(pattern, subject);
    case Op::somePattern:
        return matchParts(pattern, out_.call(isSome, {subject}), [&](int) { return as(typeOfPart(0), subject); });
    case Op::nonePattern: return out_.call(negation, {out_.call(isSome, {subject})});
    case Op::listPattern:
        return matchParts(pattern, out_.call(hasLength, {subject, context_.number("", pattern.operands.size())}),
                          [&](int index) {
                              return out_.call(itemAt, {subject, context_.number("", index)}, typeOfPart(index));
                          });
    case Op::eitherPattern: return matchEither(pattern, subject);
    default: return context_.boolean(true);
    }
}

Operand TermLowering::matchEither(const Term& pattern, Operand subject) {
    if (std::ranges::all_of(pattern.operands, isBareType)) {
        std::vector<int> types;
        for (const Term& option : pattern.operands) types.push_back(option.index);
        return isMadeBy(resolved(subject), types);
    }
    const Operand result = out_.variable("matches", SlotType::boolean);
    out_.set(result, context_.boolean(false));
    for (const Term& option : pattern.operands) {
        const auto attempt = [&] { out_.move(result, out_.call(either, {result, match(option, subject)})); };
        const bool isCheap = option.op == Op::valuePattern || option.operands.empty();
        isCheap ? attempt() : out_.branch(result, Test::isNotTrue, attempt);
    }
    return result;
}

/// Tests a resolved type for the constructors, and for those that extend them.
Operand TermLowering::isMadeBy(Operand type, const std::vector<int>& ancestors) {
    Operands arguments{type};
    for (int each = 0; each < std::ssize(spec_.types); ++each)
        if (std::ranges::any_of(ancestors, [&](int ancestor) { return partsAs(spec_, each, ancestor).has_value(); }))
            arguments.push_back(context_.constructor(each));
    const Primitive test = arguments.size() == 2 ? Primitive::isMadeBy : isMadeByAny;
    return out_.call(test, std::move(arguments));
}

Operand TermLowering::matchType(const Term& pattern, Operand subject) {
    const Operand type = resolved(subject);
    return matchParts(pattern, isMadeBy(type, {pattern.index}), [&](int index) {
        Operand place = context_.number("", index);
        for (int other = 0; other < std::ssize(spec_.types); ++other) {
            const auto parts = partsAs(spec_, other, pattern.index);
            if (!parts || (*parts)[index] == index) continue;
            const Operand usual = std::exchange(place, out_.variable("place", SlotType::number));
            out_.branch(
                out_.call(Primitive::isMadeBy, {type, context_.constructor(other)}), Test::isTrue,
                [&] { out_.set(place, context_.number("", (*parts)[index])); }, [&] { out_.set(place, usual); });
        }
        return readPart(out_, type, place, spec_.types[pattern.index].parts[index]);
    });
}

Operand TermLowering::matchParts(const Term& pattern, Operand test, const std::function<Operand(int)>& part) {
    const auto cannotFail = [](const Term& each) { return each.op == Op::anyPattern || each.op == Op::bindPattern; };
    Operand result = test;
    if (!std::ranges::all_of(pattern.operands, cannotFail))
        out_.move(result = out_.variable("matches", SlotType::boolean), test);
    out_.branch(result, Test::isTrue, [&] {
        for (int i = 0; i < std::ssize(pattern.operands); ++i) {
            const Term& inner = pattern.operands[i];
            if (inner.op == Op::anyPattern) continue;
            const Operand matched = match(inner, part(i));
            if (!cannotFail(inner)) out_.move(result, out_.call(both, {result, matched}));
        }
    });
    return result;
}

} // namespace ag::lower
