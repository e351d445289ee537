#include "ag/primitives/table.hpp"
#include "ag/resolve/written_sorts.hpp"
#include "ag/sorts/foreign_words.hpp"
#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

namespace {

/// Of the built-in functions of one name, the one that the number and the first of the arguments suit best.
const PrimitiveInfo& chooseFunction(std::string_view name, const std::vector<Term>& arguments) {
    const auto merit = [&](const PrimitiveInfo& each) {
        if (!each.isFunction || each.spelling() != name) return 0;
        if (each.parameters.size() != arguments.size()) return 1;
        return arguments.empty() || each.parameters[0].kind == arguments[0].sort.kind ? 3 : 2;
    };
    return *std::ranges::max_element(allPrimitives(), {}, merit);
}

} // namespace

Term TermChecker::call(const Phrase& phrase, bool asStatement) {
    const std::string& name = phrase.word.text;
    const int function = name == "super" ? superFunction_ : resolved_.functionNames.find(name);
    if (function != absent) return callFunction(function, phrase, asStatement);
    const int type = resolved_.typeNames.find(name);
    const PrimitiveInfo* builtin = findFunction(name);
    if (type == absent && !builtin) return refuseCall(phrase);
    if (asStatement) return refuseUse(phrase, true);
    return type != absent ? construct(type, phrase) : callBuiltin(phrase);
}

/// The arguments of a call that failed may have mistakes of their own.
Term TermChecker::abandon(const Phrase& phrase) {
    for (const Phrase& argument : phrase.operands) expression(argument);
    return broken(phrase.where);
}

Term TermChecker::refuseCall(const Phrase& phrase) {
    const syntax::Word& name = phrase.word;
    if (name.text == "zip") {
        problems_.error(name.where, "misplaced", "'zip' can stand only after 'for (a, b) in'");
    } else if (name.text == "super") {
        problems_.error(name.where, "misplaced", "only a 'refine fn' or 'refine rule' can call 'super'");
    } else if (name.text == "some") {
        problems_.error(name.where, "misplaced", "'some' is only a pattern; a value becomes an option by itself");
    } else if (name.text == "not") {
        problems_.error(name.where, "unknown-name", "write '!' for 'not'");
    } else {
        agrt::Spelling spelling(name.text);
        resolved_.functionNames.offerTo(spelling);
        resolved_.typeNames.offerTo(spelling);
        for (const PrimitiveInfo& builtin : allPrimitives())
            if (builtin.isFunction) spelling.consider(builtin.spelling());
        if (meansLen(name.text)) spelling.insistOn("len");
        problems_.misspelt(name.where, "unknown-name", fmt::format("unknown function or type '{}'", name.text),
                           spelling);
    }
    return abandon(phrase);
}

Term TermChecker::refuseUse(const Phrase& phrase, bool asStatement) {
    const char* why = asStatement ? "is no rule, so its value must be used, as by 'require' or 'let'"
                                  : "is a rule: a statement, which has no value";
    problems_.error(phrase.word.where, "misplaced", fmt::format("'{}' {}", phrase.word.text, why));
    return abandon(phrase);
}

bool TermChecker::hasArity(const Phrase& phrase, std::size_t count, std::string_view noun) {
    if (phrase.operands.size() == count) return true;
    problems_.error(
        phrase.where, "arity",
        fmt::format("'{}' takes {}, not {}", phrase.word.text, counted(count, noun), phrase.operands.size()));
    return false;
}

Term TermChecker::callFunction(int index, const Phrase& phrase, bool asStatement) {
    const Function& function = spec_.functions[index];
    if (function.isConstant)
        return refuse(phrase.where, "sort",
                      fmt::format("'{}' is a constant, so it takes no parentheses", function.name));
    if ((function.form == Function::Form::rule) != asStatement) return refuseUse(phrase, asStatement);
    if (!hasArity(phrase, function.parameterCount, "argument")) return abandon(phrase);
    Term result = indexed(Op::call, index, function.result, phrase.where);
    for (int i = 0; i < function.parameterCount; ++i) {
        // A copy, because a recursive call is checked while these very variables grow.
        const Variable parameter = function.body.variables[i];
        result.operands.push_back(expect(phrase.operands[i], parameter.sort,
                                         fmt::format("the argument '{}' of '{}'", parameter.name, function.name)));
    }
    return result;
}

Term TermChecker::construct(int index, const Phrase& phrase) {
    const TypeConstructor& type = spec_.types[index];
    if (!hasArity(phrase, std::ranges::count(type.parts, false, &Part::late), "part")) return abandon(phrase);
    Term result = indexed(Op::construct, index, sorts::type, phrase.where);
    for (auto given = phrase.operands.begin(); const Part& part : type.parts)
        result.operands.push_back(
            part.late ? invented(make(Op::none, part.sort, phrase.where))
                      : expect(*given++, part.sort, fmt::format("the part '{}' of '{}'", part.name, type.name)));
    return result;
}

Term TermChecker::callBuiltin(const Phrase& phrase) {
    std::vector<Term> arguments;
    const bool takesPattern = findFunction(phrase.word.text)->id == Primitive::findAll;
    for (const Phrase& argument : phrase.operands)
        arguments.push_back(takesPattern && argument.form == Form::regex ? regex(argument) : expression(argument));
    const PrimitiveInfo& function = chooseFunction(phrase.word.text, arguments);
    if (!hasArity(phrase, function.parameters.size(), "argument")) return broken(phrase.where);
    if (function.id == Primitive::len && sorts::hasKeys(arguments[0].sort))
        return builtin(Primitive::keyCount, sorts::integer, phrase.where, settle(std::move(arguments[0])));
    if (function.id == Primitive::contains && sorts::hasKeys(arguments[0].sort))
        return search(Primitive::hasKey, std::move(arguments[0]), std::move(arguments[1]), phrase.where);
    if (function.id == Primitive::quote) arguments[0] = sourceText(std::move(arguments[0]));
    Term result = applyBuiltin(function.id, std::move(arguments), phrase.where, function.spelling());
    if ((function.id == Primitive::before || function.id == Primitive::marked) && !isBroken(result))
        requireGroup(result.operands[1]);
    if (function.id == Primitive::nameAt && !isBroken(result)) result.sort = sorts::token;
    if (function.id == Primitive::repeats && !isBroken(result)) {
        checkContents(sorts::holding(Kind::set, {result.sort.element()}), spec_, problems_, phrase.where);
        result.sort = sorts::listOf(sorts::tupleOf({sorts::integer, sorts::integer}));
    }
    if (function.id == Primitive::contains && !isBroken(result)) canCompare(result.operands[1].sort, phrase.where);
    return result;
}

void TermChecker::requireGroup(const Term& name) {
    const std::string group = "(?<" + name.text + ">";
    const auto hasIt = [&](const Skip& skip) { return skip.pattern.find(group) != std::string::npos; };
    if (name.op == Op::text && std::ranges::none_of(spec_.skips, hasIt))
        problems_.error(name.where, "unknown-name", fmt::format("no skip has a group {}...)", group));
}

/// What the type parameter stands for. An argument that does not fit it is left for `convert` to report.
std::optional<Sort> TermChecker::genericSort(const PrimitiveInfo& function, const std::vector<Term>& arguments) {
    Sort generic = sorts::open;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Sort& parameter = function.parameters[i];
        const Sort& given = arguments[i].sort;
        if (!sorts::isOpen(sorts::core(parameter)) || sorts::isOpen(given)) continue;
        if (sorts::isBroken(given)) return std::nullopt;
        const bool wantsList = parameter.kind == Kind::list;
        if (wantsList && given.kind != Kind::list) {
            problems_.error(arguments[i].where, "sort", fmt::format("this must be a list, but it is {}", spell(given)));
            return std::nullopt;
        }
        generic = sorts::common(generic, wantsList ? given.element() : given).value_or(generic);
    }
    return generic;
}

Term TermChecker::applyBuiltin(Primitive primitive, std::vector<Term> arguments, Location where,
                               std::string_view written) {
    const PrimitiveInfo& function = infoOf(primitive);
    std::optional<Sort> generic = genericSort(function, arguments);
    if (!generic) return broken(where);
    generic = sorts::settled(*generic);
    const auto instance = [&](const Sort& sort) {
        return sorts::isOpen(sorts::core(sort)) ? sorts::withCore(sort, *generic) : sort;
    };
    if (function.result.kind == Kind::option && generic->kind == Kind::option)
        return refuse(where, "sort", fmt::format("options do not nest, so '{}' cannot take a list of them", written));
    const std::string role = fmt::format("an {} of '{}'", function.isFunction ? "argument" : "operand", written);
    Term result = terms::builtin(primitive, instance(function.result), where);
    for (std::size_t i = 0; i < arguments.size(); ++i)
        result.operands.push_back(convert(std::move(arguments[i]), instance(function.parameters[i]), role));
    return result;
}

} // namespace ag
