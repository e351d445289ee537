#include "ag/resolve/written_sorts.hpp"
#include "ag/sorts/foreign_words.hpp"
#include "ag/sorts/limits.hpp"
#include "ag/sorts/term_checker.hpp"

#include <agrt/contents/integers.hpp>

#include <fmt/format.h>

namespace ag {

using namespace terms;

TermChecker::TermChecker(Context& context, std::vector<Variable>& variables)
    : context_(context), resolved_(context.resolved), spec_(context.resolved.spec), problems_(context.problems),
      variables_(variables) {
    problems_.startBody();
    for (int parameter = 0; parameter < sizeOf(variables); ++parameter) surroundings_.locals.push_back(parameter);
}

Term TermChecker::refuse(Location where, SpecCode code, std::string message) {
    problems_.error(where, code, std::move(message));
    return broken(where);
}

Term TermChecker::expect(const Phrase& phrase, const Sort& sort, std::string_view role) {
    return convert(expression(phrase), sort, role);
}

Term TermChecker::expression(const Phrase& phrase) {
    const Nested nested(*this);
    return dispatch(phrase);
}

Term TermChecker::dispatch(const Phrase& phrase) {
    switch (phrase.form) {
    case Form::name: return asDeclared(name(phrase));
    case Form::number: return number(phrase);
    case Form::text: return text(phrase.word.text, phrase.where);
    case Form::string: return string(phrase);
    case Form::list: return list(phrase);
    case Form::tuple:
    case Form::pair: return tuple(phrase);
    case Form::braces: return braces(phrase);
    case Form::fold: return fold(phrase);
    case Form::sorted:
        return expect(phrase.operands[0], resolveSort(context_.resolved, problems_, phrase.sort[0]), "the value");
    case Form::regex:
        return refuse(phrase.where, "misplaced", "a pattern between slashes can only follow 'is' or go to 'findAll'");
    case Form::member: return member(phrase);
    case Form::call: return call(phrase, false);
    case Form::index:
    case Form::silentIndex: return index(phrase);
    case Form::entries: return entries(phrase);
    case Form::unary: return unary(phrase);
    case Form::binary: return binary(phrase);
    case Form::conditional: return conditional(phrase);
    case Form::is: return test(phrase);
    case Form::match: return match(phrase);
    case Form::letIn: return letIn(phrase);
    case Form::comprehension: return comprehension(phrase);
    case Form::error: return report(phrase);
    case Form::declare:
    case Form::scope: return definition(phrase);
    default: return refuse(phrase.where, "misplaced", "this is not an expression");
    }
}

int TermChecker::findLocal(std::string_view name) const {
    const auto& locals = surroundings_.locals;
    const auto found = std::find_if(locals.rbegin(), locals.rend(), [&](int i) { return variables_[i].name == name; });
    return found == locals.rend() ? absent : *found;
}

Term TermChecker::name(const Phrase& phrase) {
    if (const int local = findLocal(phrase.word.text); local != absent) {
        context_.notePatternRead(variables_[local]);
        return indexed(Op::variable, local, variables_[local].sort, phrase.where);
    }
    if (auto outer = outerName(phrase)) return *outer;
    if (auto constant = constantName(phrase)) return *constant;
    if (phrase.word.text == "none") return make(Op::none, sorts::optionOf(sorts::open), phrase.where);
    if (phrase.word.text == "typeError") return typeError(phrase.where);
    if (const int type = resolved_.typeNames.find(phrase.word.text); type != absent) return construct(type, phrase);
    return unknownName(phrase);
}

int TermChecker::findConstant(std::string_view name) const {
    const int index = resolved_.functionNames.find(name);
    return index != absent && spec_.functions[index].isConstant ? index : absent;
}

std::optional<Term> TermChecker::constantName(const Phrase& phrase) {
    const std::string& word = phrase.word.text;
    if (word == "true" || word == "false") return constant(Op::boolean, word == "true", sorts::boolean, phrase.where);
    if (const int index = findConstant(word); index != absent) return readConstant(index, phrase.where);
    const int index = resolved_.enumeratorNames.find(word);
    if (index == absent) return std::nullopt;
    const auto [enumeration, number] = resolved_.enumerators[index];
    return constant(Op::enumerator, number, {Kind::enumeration, enumeration}, phrase.where);
}

Term TermChecker::unknownName(const Phrase& phrase) {
    const std::string& word = phrase.word.text;
    if (word == "super")
        return refuse(phrase.where, "misplaced",
                      superFunction_ == absent ? "there is no earlier value here for 'super' to stand for"
                                               : "'super' is the replaced function; call it with its arguments");
    if (word == "_") return refuse(phrase.where, "misplaced", "'_' can stand only in a pattern");
    if (resolved_.functionNames.find(word) != absent)
        return refuse(phrase.where, "sort", fmt::format("'{0}' is a function; call it as {0}(...)", word));
    if (resolved_.namespaceNames.find(word) != absent)
        return refuse(phrase.where, "sort", fmt::format("'{0}' is a namespace; look a name up as {0}[...]", word));
    agrt::Spelling spelling(word);
    for (const int local : surroundings_.locals) spelling.consider(variables_[local].name);
    for (const char* builtIn : {"true", "false", "none", "typeError"}) spelling.consider(builtIn);
    offerOuterNames(spelling);
    resolved_.typeNames.offerTo(spelling);
    resolved_.enumeratorNames.offerTo(spelling);
    for (const Function& function : spec_.functions)
        if (function.isConstant) spelling.consider(function.name);
    if (meansNone(word)) spelling.insistOn("none");
    problems_.misspelt(phrase.where, "unknown-name", fmt::format("unknown name '{}'", word), spelling);
    return broken(phrase.where);
}

Term TermChecker::number(const Phrase& phrase) {
    const std::string& digits = phrase.word.text;
    const auto decimal = digits.starts_with("0x") ? agrt::decimalOf(digits.substr(2), 16) : agrt::decimalOf(digits);
    if (!decimal) return refuse(phrase.where, "limit", fmt::format("an Int has at most {} bits", agrt::maxIntBits));
    if (const auto small = agrt::smallInt(*decimal))
        return constant(Op::integer, small->value(), sorts::integer, phrase.where);
    return named(Op::integer, *decimal, sorts::integer, phrase.where);
}

Term TermChecker::string(const Phrase& phrase) {
    if (std::ranges::all_of(phrase.operands, [](const Phrase& piece) { return piece.form == Form::text; })) {
        std::string joined;
        for (const Phrase& piece : phrase.operands) joined += piece.word.text;
        return text(joined, phrase.where);
    }
    Term format = make(Op::format, sorts::text, phrase.where);
    for (const Phrase& piece : phrase.operands) format.operands.push_back(sourceText(settle(expression(piece))));
    return format;
}

Term TermChecker::list(const Phrase& phrase) {
    Term result = make(Op::list, {}, phrase.where);
    for (const Phrase& item : phrase.operands) result.operands.push_back(expression(item));
    std::vector<Term*> items;
    for (Term& item : result.operands) items.push_back(&item);
    result.sort = sorts::listOf(unite(items, "item"));
    int depth = 0;
    for (const Sort* sort = &result.sort; !sort->inner.empty(); sort = &sort->element()) ++depth;
    if (depth > maxListDepth)
        return refuse(phrase.where, "limit", fmt::format("lists nest deeper than the limit of {}", maxListDepth));
    return result;
}

Term TermChecker::conditional(const Phrase& phrase) {
    const std::vector<int> outerLocals = surroundings_.locals;
    Term chooser = condition(phrase.operands[0], "a condition");
    surroundings_.choice = Choice{&chooser, true};
    Term whenTrue = expression(phrase.operands[1]);
    surroundings_ = {outerLocals, Choice{&chooser, false}};
    Term whenFalse = expression(phrase.operands[2]);
    Sort sort = unite({&whenTrue, &whenFalse}, "arm");
    return make(Op::choice, std::move(sort), phrase.where, std::move(chooser), std::move(whenTrue),
                std::move(whenFalse));
}

Term TermChecker::valueOf(const Phrase& let) {
    Term value = expression(let.operands[0]);
    if (!sorts::holdsOpen(value.sort)) return value;
    return refuse(value.where, "sort",
                  fmt::format("this does not tell the sort of '{0}'; write '{0}: SORT = ...'", let.word.text));
}

Term TermChecker::letIn(const Phrase& phrase) {
    Term value = valueOf(phrase);
    const int variable = bind(phrase.word.text, value.sort, phrase.word.where, value).index;
    Term body = expression(phrase.operands[1]);
    const Sort sort = body.sort;
    return indexed(Op::letIn, variable, sort, phrase.where, std::move(value), std::move(body));
}

Term TermChecker::comprehension(const Phrase& phrase) {
    Sort itemSort;
    Term loops = clauses(std::span(phrase.operands).subspan(1), [&] {
        Term item = expression(phrase.operands[0]);
        itemSort = item.sort;
        return item;
    });
    return make(Op::collect, sorts::listOf(itemSort), phrase.where, std::move(loops));
}

Term TermChecker::fold(const Phrase& phrase) {
    Term start = valueOf(phrase);
    if (sorts::holdsOccurrence(start.sort))
        start = refuse(start.where, "sort", fmt::format("a fold cannot hold {}", spell(start.sort)));
    const Sort sort = start.sort;
    const Term total = newVariable(variables_, phrase.word.text, sort, phrase.word.where);
    // It changes as the loops run, so they cannot read it.
    Term loops = clauses(std::span(phrase.operands).subspan(1, phrase.operands.size() - 2), [&] {
        surroundings_.locals.push_back(total.index);
        return expect(phrase.operands.back(), sort, fmt::format("the next value of '{}'", phrase.word.text));
    });
    return make(Op::fold, sort, phrase.where, binding(total), std::move(start), std::move(loops));
}

Term TermChecker::clauses(std::span<const Phrase> remaining, const std::function<Term()>& item) {
    if (remaining.empty()) return wrap(Op::yield, sorts::nothing, item());
    const Phrase& clause = remaining.front();
    if (clause.form == Form::forClause) {
        Term loop = loopHead(clause);
        loop.operands.push_back(clauses(remaining.subspan(1), item));
        return loop;
    }
    Term filter = condition(clause, "a condition");
    Term kept = clauses(remaining.subspan(1), item);
    return terms::statement(Op::choice, clause.where, std::move(filter), std::move(kept), emptyBlock(clause.where));
}

} // namespace ag
