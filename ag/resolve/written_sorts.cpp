#include "ag/resolve/written_sorts.hpp"

#include "ag/resolve/sort_algebra.hpp"

#include <fmt/format.h>

namespace ag {
namespace {

int sizeOfSort(const Sort& sort) {
    int size = 1;
    for (const Sort& inner : sort.inner) size += sizeOfSort(inner);
    return size;
}

bool holdsKeys(const Sort& sort) { return sorts::hasKeys(sort) || std::ranges::any_of(sort.inner, holdsKeys); }

Sort refuseSort(Problems& problems, Location where, SpecCode code, std::string message) {
    problems.error(where, code, std::move(message));
    return sorts::broken;
}

Sort withinLimit(Sort sort, Problems& problems, Location where) {
    if (sizeOfSort(sort) <= maxSortSize) return sort;
    return refuseSort(problems, where, "limit", fmt::format("a sort holds more than the limit of {}", maxSortSize));
}

Sort namedSort(Resolved& resolved, Problems& problems, const syntax::Word& name) {
    agrt::Spelling spelling(name.text);
    for (const auto& [builtIn, kind] : sorts::names) {
        if (builtIn == name.text) return {kind};
        spelling.consider(builtIn);
    }
    if (const int index = resolved.enumNames.find(name.text); index != absent) return {Sort::Kind::enumeration, index};
    if (const int index = resolved.aliasNames.find(name.text); index != absent)
        return resolveAlias(resolved, problems, index, name.where);
    resolved.enumNames.offerTo(spelling);
    resolved.aliasNames.offerTo(spelling);
    std::string advice;
    if (spelling.best().empty()) {
        advice = "; the sorts are";
        for (const auto& builtIn : sorts::names) advice += fmt::format(" {},", builtIn.first);
        advice += " and enums";
    }
    problems.misspelt(name.where, "unknown-name", fmt::format("unknown sort '{}'{}", name.text, advice), spelling);
    return sorts::broken;
}

Sort namedTuple(std::vector<Sort> fields, Problems& problems, const syntax::Sort& written) {
    if (fields.size() < 2) return refuseSort(problems, written.where, "sort", "a tuple has at least two fields");
    if (!written.fields.empty() && written.fields.size() != fields.size())
        return refuseSort(problems, written.where, "sort", "name all the fields of a tuple, or none");
    Sort tuple = sorts::tupleOf(std::move(fields));
    NameIndex names("field");
    for (const syntax::Word& name : written.fields) {
        names.add(name, 0, problems);
        tuple.fields.push_back(name.text);
    }
    return tuple;
}

} // namespace

Sort checkContents(Sort sort, const Spec& spec, Problems& problems, Location where) {
    if (sorts::isBroken(sort)) return sort;
    for (const Sort& inner : sort.kind == Sort::Kind::map ? sort.element().inner : sort.inner)
        if (sorts::holdsOccurrence(inner))
            return refuseSort(problems, where, "sort",
                              fmt::format("a tuple, set or map cannot hold a {}; give it its text or its attributes",
                                          sorts::spell(sorts::core(inner), spec)));
    if (sorts::hasKeys(sort) && holdsKeys(sorts::keyOf(sort)))
        return refuseSort(problems, where, "sort", "a set or map cannot be part of a key; make a list of it");
    if (sorts::hasKeys(sort) && sorts::keyOf(sort).kind == Sort::Kind::option)
        return refuseSort(problems, where, "sort", "an option cannot be a key; say what 'none' gives with '?\?'");
    return withinLimit(std::move(sort), problems, where);
}

Sort resolveAlias(Resolved& resolved, Problems& problems, int alias, Location use) {
    const syntax::Field& written = resolved.written->sorts[alias];
    const auto [known, isNew] = resolved.aliases.try_emplace(alias, sorts::open);
    if (isNew) known->second = withinLimit(resolveSort(resolved, problems, written.sort), problems, written.sort.where);
    if (!sorts::isOpen(known->second)) return known->second;
    return refuseSort(problems, use, "cycle",
                      fmt::format("the sort '{}' holds itself; only a type can be recursive", written.name.text));
}

Sort resolveSort(Resolved& resolved, Problems& problems, const syntax::Sort& written) {
    using Form = syntax::Sort::Form;
    if (written.form == Form::named) return namedSort(resolved, problems, written.name);
    std::vector<Sort> inner;
    for (const syntax::Sort& each : written.element) inner.push_back(resolveSort(resolved, problems, each));
    if (written.form == Form::list) return sorts::listOf(inner[0]);
    if (written.form == Form::option) {
        if (inner[0].kind == Sort::Kind::option) problems.error(written.where, "sort", "options do not nest");
        return sorts::optionOf(inner[0]);
    }
    Sort sort = written.form == Form::tuple ? namedTuple(std::move(inner), problems, written)
                : inner.size() == 1         ? sorts::holding(Sort::Kind::set, std::move(inner))
                                            : sorts::holding(Sort::Kind::map, {sorts::tupleOf(std::move(inner))});
    return checkContents(std::move(sort), resolved.spec, problems, written.where);
}

} // namespace ag
