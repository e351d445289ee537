#include "ag/lower/constants.hpp"

#include <agrt/contents/integers.hpp>

#include <map>

namespace ag::lower {

using agrt::Arithmetic;

ConstantInts::ConstantInts(const Spec& spec)
    : spec_(spec), values_(spec.functions.size()), isTried_(spec.functions.size()) {
    // In order, so that a long row of constants does not recurse.
    for (int i = 0; i < std::ssize(spec.functions); ++i) std::ignore = valueOf({.op = Term::Op::call, .index = i});
}

std::optional<std::string> ConstantInts::valueOf(const Term& term) const {
    if (term.op == Term::Op::integer) return term.text.empty() ? std::to_string(term.number) : term.text;
    if (term.op == Term::Op::call && spec_.functions[term.index].isConstant) {
        if (!isTried_[term.index]) {
            isTried_[term.index] = true;
            values_[term.index] = valueOf(spec_.functions[term.index].body.term);
        }
        return values_[term.index];
    }

    struct Operator {
        Arithmetic arithmetic;
        const char* left = nullptr; ///< For one with a single operand.
    };
    static const std::map<Primitive, Operator> operators{
        {Primitive::add, {Arithmetic::add}},
        {Primitive::subtract, {Arithmetic::subtract}},
        {Primitive::multiply, {Arithmetic::multiply}},
        {Primitive::divide, {Arithmetic::divide}},
        {Primitive::remainder, {Arithmetic::remainder}},
        {Primitive::bitAnd, {Arithmetic::bitAnd}},
        {Primitive::bitOr, {Arithmetic::bitOr}},
        {Primitive::bitXor, {Arithmetic::bitXor}},
        {Primitive::shiftLeft, {Arithmetic::shiftLeft}},
        {Primitive::shiftRight, {Arithmetic::shiftRight}},
        {Primitive::negate, {Arithmetic::subtract, "0"}},
        {Primitive::complement, {Arithmetic::subtract, "-1"}},
    };
    const auto found = operators.find(term.primitive);
    if (term.op != Term::Op::builtin || found == operators.end()) return std::nullopt;
    const auto right = valueOf(term.operands.back());
    if (!right) return std::nullopt;
    const auto left = found->second.left != nullptr ? found->second.left : valueOf(term.operands.front());
    return left ? agrt::calculateDecimal(found->second.arithmetic, *left, *right) : std::nullopt;
}

} // namespace ag::lower
