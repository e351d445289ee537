// The part of TermChecker for tuples, sets and maps.
#include "ag/resolve/written_sorts.hpp"
#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

Term TermChecker::asKey(Term term) {
    return term.sort.kind == Kind::token ? convert(std::move(term), sorts::entry, "a key") : term;
}

Term TermChecker::tuple(const Phrase& phrase) {
    if (phrase.operands[0].form == Form::pair)
        return refuse(phrase.where, "misplaced", "an item of a map is one key and one value");
    Term result = make(Op::list, {}, phrase.where);
    for (const Phrase& field : phrase.operands) result.operands.push_back(expression(field));
    if (phrase.form == Form::pair) result.operands[0] = asKey(std::move(result.operands[0]));
    std::vector<Sort> fields;
    for (const Term& field : result.operands) fields.push_back(field.sort);
    result.sort = checkContents(sorts::tupleOf(std::move(fields)), spec_, problems_, phrase.where);
    return result;
}

Term TermChecker::braces(const Phrase& phrase) {
    const Phrase& written = phrase.operands[0];
    if (written.operands.empty())
        return builtin(Primitive::noKeys, sorts::holding(Kind::set, {sorts::open}), phrase.where);
    const bool isMap = written.operands[0].form == Form::pair;
    for (const Phrase& item : written.operands)
        if (written.form == Form::list && (item.form == Form::pair) != isMap)
            return refuse(item.where, "sort", "either all the items in braces are 'key: value', or none is");
    Term items = expression(written);
    if (!isBroken(items) && items.sort.element().kind == Kind::token)
        items = convert(std::move(items), sorts::listOf(sorts::entry), "a key");
    if (isBroken(items)) return items;
    const Sort sort = sorts::holding(isMap ? Kind::map : Kind::set, items.sort.inner);
    return builtin(isMap ? Primitive::mapOf : Primitive::setOf, checkContents(sort, spec_, problems_, phrase.where),
                   phrase.where, std::move(items));
}

Term TermChecker::setOperation(const Phrase& phrase, Term left, Term right) {
    const std::string& symbol = phrase.word.text;
    if (symbol != "+" && symbol != "-" && symbol != "&")
        return refuse(phrase.where, "sort", fmt::format("sets and maps have '+', '-' and '&', but no '{}'", symbol));
    // What is taken from a map, or kept of it, can be given by its keys alone.
    const bool byKeys = symbol != "+" && left.sort.kind == Kind::map && right.sort.kind == Kind::set;
    const std::optional<Sort> sort = byKeys ? left.sort : sorts::common(left.sort, right.sort);
    if (!sort || !sorts::hasKeys(*sort))
        return refuse(phrase.where, "sort",
                      fmt::format("'{}' cannot combine {} with {}", symbol, spell(left.sort), spell(right.sort)));
    const Sort wanted = byKeys ? sorts::holding(Kind::set, {sorts::keyOf(*sort)}) : *sort;
    const Primitive primitive = symbol == "+"   ? Primitive::unionOf
                                : symbol == "-" ? Primitive::differenceOf
                                                : Primitive::intersectionOf;
    return builtin(primitive, *sort, phrase.where, coerce(std::move(left), *sort),
                   convert(std::move(right), wanted, "the keys"));
}

Term TermChecker::search(Primitive primitive, Term set, Term key, Location where) {
    if (sorts::isOpen(set.sort.element())) {
        key = settle(asKey(std::move(key)));
        set.sort = checkContents(sorts::holding(Kind::set, {key.sort}), spec_, problems_, key.where);
        if (isBroken(set)) return set;
    }
    set = settle(std::move(set));
    key = convert(std::move(key), sorts::keyOf(set.sort), "the key");
    const Sort sort = primitive == Primitive::hasKey ? sorts::boolean : sorts::optionOf(set.sort.element().inner[1]);
    return builtin(primitive, sort, where, std::move(set), std::move(key));
}

Term TermChecker::fieldOf(Term tuple, const Phrase& phrase) {
    const std::vector<std::string>& names = tuple.sort.fields;
    std::int64_t place = std::ranges::find(names, phrase.word.text) - names.begin();
    if (phrase.form == Form::member && place == sizeOf(names))
        return refuse(phrase.word.where, "unknown-name",
                      fmt::format("a value of sort {} has no '.{}'", spell(tuple.sort), phrase.word.text));
    if (phrase.form != Form::member) {
        const Term written = expression(phrase.operands[1]);
        place = written.number;
        if (written.op != Op::integer || !written.text.empty() || place >= sizeOf(tuple.sort.inner))
            return refuse(written.where, "sort",
                          fmt::format("a field of {} is chosen by a number from 0 to {}", spell(tuple.sort),
                                      tuple.sort.inner.size() - 1));
    }
    const Sort sort = tuple.sort.inner[place];
    return builtin(Primitive::fieldAt, sort, phrase.where, std::move(tuple),
                   invented(constant(Op::integer, place, sorts::integer, phrase.where)));
}

Term TermChecker::tuplePattern(const Phrase& phrase, const Sort& sort, const Term& source) {
    if (sort.kind != Kind::tuple || sort.inner.size() != phrase.operands.size())
        return refusePattern(phrase, sort, fmt::format("a tuple of {}", phrase.operands.size()));
    Term result = make(Op::listPattern, sort, phrase.where);
    for (std::size_t i = 0; i < sort.inner.size(); ++i)
        result.operands.push_back(pattern(phrase.operands[i], sort.inner[i], source));
    return result;
}

} // namespace ag
