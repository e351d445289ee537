#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

namespace {

std::string operandOf(const syntax::Phrase& phrase) { return fmt::format("an operand of '{}'", phrase.word.text); }

Term negated(Term term) {
    const Location where = term.where;
    return make(Op::negation, sorts::boolean, where, std::move(term));
}

Primitive arithmeticOf(char symbol) {
    switch (symbol) {
    case '+': return Primitive::add;
    case '-': return Primitive::subtract;
    case '*': return Primitive::multiply;
    case '/': return Primitive::divide;
    case '&': return Primitive::bitAnd;
    case '|': return Primitive::bitOr;
    case '^': return Primitive::bitXor;
    case '<': return Primitive::shiftLeft;
    case '>': return Primitive::shiftRight;
    default: return Primitive::remainder;
    }
}

} // namespace

Term TermChecker::condition(const Phrase& phrase, std::string_view role) {
    const bool binds = phrase.form == Form::is || (phrase.form == Form::binary && phrase.word.text == "&&");
    return binds ? dispatch(phrase) : expect(phrase, sorts::boolean, role);
}

Term TermChecker::unary(const Phrase& phrase) {
    const std::string role = fmt::format("the operand of '{}'", phrase.word.text);
    if (phrase.word.text == "!")
        return make(Op::negation, sorts::boolean, phrase.where, expect(phrase.operands[0], sorts::boolean, role));
    return builtin(phrase.word.text == "~" ? Primitive::complement : Primitive::negate, sorts::integer, phrase.where,
                   expect(phrase.operands[0], sorts::integer, role));
}

Term TermChecker::binary(const Phrase& phrase) {
    const std::string& symbol = phrase.word.text;
    if (symbol == "&&" || symbol == "||") {
        const bool isBoth = symbol == "&&";
        Term result = make(isBoth ? Op::both : Op::either, sorts::boolean, phrase.where);
        for (const Phrase& operand : phrase.operands)
            result.operands.push_back(isBoth ? condition(operand, operandOf(phrase))
                                             : expect(operand, sorts::boolean, operandOf(phrase)));
        return result;
    }
    if (symbol == "??") return orElse(phrase);
    if (symbol == "==") return equality(phrase);
    if (symbol == "!=") return negated(equality(phrase));
    if (symbol == "<" || symbol == "<=" || symbol == ">" || symbol == ">=") return order(phrase);
    return arithmetic(phrase);
}

bool TermChecker::refuseTypeError(const Phrase& operand) {
    if (operand.form != Form::name || operand.word.text != "typeError") return false;
    problems_.error(operand.where, "error-comparison",
                    "nothing can be compared with 'typeError'; an error spreads by itself, so leave this test out");
    return true;
}

bool TermChecker::canCompare(const Sort& sort, Location where) {
    if (!sorts::holdsOccurrence(sort)) return true;
    const char* advice =
        sort.kind == Kind::option ? "to see if it is there, write 'is some'" : "compare its '.text' or an attribute";
    problems_.error(where, "sort", fmt::format("a {} cannot be compared; {}", spell(sorts::core(sort)), advice));
    return false;
}

Term TermChecker::equality(const Phrase& phrase) {
    Term result = make(Op::equal, sorts::boolean, phrase.where);
    for (const Phrase& operand : phrase.operands)
        result.operands.push_back(refuseTypeError(operand) ? broken(operand.where) : expression(operand));
    Term& left = result.operands[0];
    Term& right = result.operands[1];
    if (!sorts::common(left.sort, right.sort))
        problems_.error(phrase.where, "sort",
                        fmt::format("cannot compare {} with {}", spell(left.sort), spell(right.sort)));
    else if (canCompare(unite({&left, &right}, "operand"), phrase.where))
        for (Term& operand : result.operands) operand = settle(std::move(operand));
    return result;
}

Term TermChecker::order(const Phrase& phrase) {
    const std::string& symbol = phrase.word.text;
    Term less = builtin(Primitive::less, sorts::boolean, phrase.where, expression(phrase.operands[0]),
                        expression(phrase.operands[1]));
    const Term& guide = less.operands[less.operands[0].sort.kind == Kind::nothing ? 1 : 0];
    const bool ofTexts = guide.sort.kind == Kind::text;
    if (ofTexts) less.primitive = Primitive::textPrecedes;
    for (Term& operand : less.operands)
        operand = convert(std::move(operand), ofTexts ? sorts::text : sorts::integer, operandOf(phrase));
    if (symbol == ">" || symbol == "<=") std::swap(less.operands[0], less.operands[1]);
    return symbol.ends_with('=') ? negated(std::move(less)) : less;
}

Term TermChecker::arithmetic(const Phrase& phrase) {
    std::vector<Term> operands;
    for (const Phrase& operand : phrase.operands) operands.push_back(expression(operand));
    const auto anyIs = [&](Kind kind) {
        return std::ranges::any_of(operands, [&](const Term& operand) { return operand.sort.kind == kind; });
    };
    const bool isPlus = phrase.word.text == "+";
    const bool ofSets = anyIs(Kind::set) || anyIs(Kind::map);
    if (std::ranges::any_of(operands, isBroken) &&
        (isPlus || ofSets || phrase.word.text == "-" || phrase.word.text == "&"))
        return broken(phrase.where);
    if (ofSets) return setOperation(phrase, std::move(operands[0]), std::move(operands[1]));
    if (isPlus && anyIs(Kind::list)) return applyBuiltin(Primitive::join, std::move(operands), phrase.where, "+");
    if (isPlus && anyIs(Kind::text))
        return applyBuiltin(Primitive::concatenate, std::move(operands), phrase.where, "+");
    return applyBuiltin(arithmeticOf(phrase.word.text[0]), std::move(operands), phrase.where, phrase.word.text);
}

Term TermChecker::orElse(const Phrase& phrase) {
    Term option = expression(phrase.operands[0]);
    if (!isBroken(option) && option.sort.kind != Kind::option)
        option = refuse(option.where, "sort",
                        fmt::format("the left side of '?\?' must be an option, but this is {}", spell(option.sort)));
    const Term settled = settle(option);
    Term isNone =
        make(Op::is, sorts::boolean, option.where, settled, make(Op::nonePattern, settled.sort, option.where));
    surroundings_.choice = Choice{&isNone, true};
    Term fallback = expression(phrase.operands[1]);
    if (isBroken(option)) return option;
    const auto sort = sorts::common(option.sort.element(), fallback.sort);
    if (!sort)
        return refuse(fallback.where, "sort",
                      fmt::format("this is {}, but the option before it holds {}", spell(fallback.sort),
                                  spell(option.sort.element())));
    return make(Op::orElse, *sort, phrase.where, coerce(std::move(option), sorts::optionOf(*sort)),
                coerce(std::move(fallback), *sort));
}

} // namespace ag
