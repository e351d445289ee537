#include "ag/primitives/table.hpp"
#include "ag/sorts/foreign_words.hpp"
#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

int Context::namespaceToDeclareIn(const syntax::Word& name, Location declaration) const {
    if (!name.text.empty()) return resolved.namespaceNames.require(name, problems);
    if (!resolved.spec.namespaces.empty()) return 0;
    problems.error(declaration, "unknown-name", "there is no namespace to declare in; add 'names vars { ... }'");
    return absent;
}

Term TermChecker::member(const Phrase& phrase) {
    Term object = settle(expression(phrase.operands[0]));
    const std::string& name = phrase.word.text;
    if (name != "text" && sorts::core(object.sort).kind == Kind::token)
        if (auto entries = computedEntries(object)) object = std::move(*entries);
    if (object.sort.kind == Kind::list && !isMemberName(sorts::core(object.sort), name)) {
        const PrimitiveInfo* function = findFunction(meansLen(name) ? "len" : name);
        if (function && function->parameters.size() == 1 && function->parameters[0].kind == Kind::list)
            return refuse(phrase.word.where, "unknown-name",
                          fmt::format("a list has no '.{}'; write {}(...)", name, function->spelling()));
    }
    return lift(std::move(object), phrase.where, [&](Term item) { return memberOf(std::move(item), phrase); });
}

bool TermChecker::isMemberName(const Sort& owner, std::string_view name) const {
    switch (owner.kind) {
    case Kind::node: return resolved_.attributeNames.find(name) != absent;
    case Kind::type: return resolved_.partNames.find(name) != absent;
    case Kind::token:
    case Kind::entry: return name == "previous" || resolved_.entryAttributeNames.find(name) != absent;
    case Kind::tuple: return std::ranges::count(owner.fields, name) > 0;
    default: return false;
    }
}

Term TermChecker::memberOf(Term object, const Phrase& phrase) {
    const std::string& name = phrase.word.text;
    const Kind kind = object.sort.kind;
    if (name == "text" && (kind == Kind::node || kind == Kind::token || kind == Kind::entry))
        return make(Op::textOf, sorts::text, phrase.where, std::move(object));
    switch (kind) {
    case Kind::node: return attributeOf(std::move(object), phrase);
    case Kind::tuple: return fieldOf(std::move(object), phrase);
    case Kind::entry: return memberOfEntry(asDeclared(std::move(object)), phrase);
    case Kind::token:
        return lift(entryOf(std::move(object)), phrase.where,
                    [&](Term entry) { return memberOfEntry(std::move(entry), phrase); });
    case Kind::type: {
        const int part = resolved_.partNames.require(phrase.word, problems_);
        if (part == absent) return broken(phrase.where);
        return named(Op::part, name, resolved_.partSorts[part], phrase.where, std::move(object));
    }
    default:
        return refuse(phrase.word.where, "sort",
                      fmt::format("a value of sort {} has no '.{}'", spell(object.sort), name));
    }
}

Term TermChecker::attributeOf(Term node, const Phrase& phrase) {
    const int index = resolved_.attributeNames.require(phrase.word, problems_);
    if (index == absent) return broken(phrase.where);
    if (auto special = attributeOfSymbol(node, index, phrase.where)) return *special;
    const Attribute& attribute = spec_.attributes[index];
    if (attribute.direction != Attribute::Direction::synthesized)
        return refuse(phrase.word.where, "misplaced",
                      fmt::format("a Node has only its syn attributes; pass '{}' as a value", attribute.name));
    return indexed(Op::attribute, index, attribute.sort, phrase.where, std::move(node));
}

bool TermChecker::hasEntryAttribute(int space, const syntax::Word& name) {
    const Namespace& names = spec_.namespaces[space];
    if (std::ranges::count(names.attributes, resolved_.entryAttributeNames.find(name.text)) > 0) return true;
    agrt::Spelling spelling(name.text);
    for (const int attribute : names.attributes) spelling.consider(spec_.entryAttributes[attribute].name);
    spelling.consider("text");
    spelling.consider("hides");
    problems_.misspelt(name.where, "unknown-name",
                       fmt::format("the entries of '{}' have no attribute '{}'", names.name, name.text), spelling);
    return false;
}

Term TermChecker::memberOfEntry(Term entry, const Phrase& phrase) {
    const Sort sort = entry.sort;
    if (phrase.word.text == "hides") return make(Op::hides, sorts::optionOf(sort), phrase.where, std::move(entry));
    // An attribute of that name comes first.
    if (phrase.word.text == "previous" && resolved_.entryAttributeNames.find("previous") == absent) {
        if (sort.index == absent || spec_.namespaces[sort.index].redeclared)
            return builtin(Primitive::previousOf, sorts::optionOf(sort), phrase.where, std::move(entry));
        return refuse(
            phrase.word.where, "unknown-name",
            fmt::format("only an entry of a 'redeclared' namespace has a previous declaration, and '{}' is none",
                        spec_.namespaces[sort.index].name));
    }
    if (sort.index != absent && !hasEntryAttribute(sort.index, phrase.word)) return broken(phrase.where);
    const int index = resolved_.entryAttributeNames.require(phrase.word, problems_);
    if (index == absent) return broken(phrase.where);
    if (spec_.entryAttributes[index].isCollected) return readCollected(std::move(entry), index, phrase.where);
    return indexed(Op::entryAttribute, index, spec_.entryAttributes[index].sort, phrase.where, std::move(entry));
}

/// Whether `a[b]` is a look-up rather than an item of a list.
bool TermChecker::namesNamespace(const Phrase& phrase) const {
    const Phrase& object = phrase.operands[0];
    if (object.form != Form::name) return false;
    if (phrase.form == Form::silentIndex || phrase.operands[2].form != Form::absent) return true;
    const int local = findLocal(object.word.text);
    if (resolved_.namespaceNames.find(object.word.text) == absent)
        return local == absent && !isOuterValue(object.word.text) && findConstant(object.word.text) == absent;
    return local == absent ? !isOuterValue(object.word.text)
                           : !std::set{Kind::list, Kind::tuple, Kind::map}.contains(variables_[local].sort.kind);
}

Term TermChecker::index(const Phrase& phrase) {
    if (namesNamespace(phrase)) return lookUp(phrase);
    if (phrase.form == Form::silentIndex || phrase.operands[2].form != Form::absent)
        return refuse(phrase.operands[0].where, "sort", "only a namespace can be searched with 'of' or '?'");
    Term items = settle(expression(phrase.operands[0]));
    if (items.sort.kind == Kind::tuple) return fieldOf(std::move(items), phrase);
    if (items.sort.kind == Kind::map)
        return search(Primitive::valueAt, std::move(items), expression(phrase.operands[1]), phrase.where);
    if (!isBroken(items) && items.sort.kind != Kind::list)
        items = refuse(items.where, "sort",
                       fmt::format("only a list, tuple or map has items, but this is {}", spell(items.sort)));
    Term position = expect(phrase.operands[1], isBroken(items) ? sorts::broken : sorts::integer, "an index");
    if (isBroken(items)) return items;
    const Sort sort = items.sort.element();
    return builtin(Primitive::item, sort, phrase.where, std::move(items), std::move(position));
}

Sort TermChecker::lookUpSort(int space, bool silent) const {
    const Sort entry{Kind::entry, space};
    if (spec_.namespaces[space].overloadedBy != absent) return sorts::listOf(entry);
    return silent ? sorts::optionOf(entry) : entry;
}

Term TermChecker::lookUp(const Phrase& phrase) {
    const int space = resolved_.namespaceNames.require(phrase.operands[0].word, problems_);
    Term keys = expression(phrase.operands[1]);
    std::optional<Term> scope;
    if (phrase.operands[2].form != Form::absent) scope = expect(phrase.operands[2], sorts::scope, "what follows 'of'");
    if (space == absent) return broken(phrase.where);
    if (sorts::core(keys.sort).kind != Kind::token && sorts::core(keys.sort).kind != Kind::text)
        keys = convert(std::move(keys), sorts::text, "a name that is no Token");
    const bool silent = phrase.form == Form::silentIndex;
    return lift(std::move(keys), phrase.where, [&](Term key) {
        const Op op = silent ? Op::tryLookUp : Op::lookUp;
        Term found = indexed(op, space, lookUpSort(space, silent), phrase.where, std::move(key));
        if (scope) found.operands.push_back(*scope);
        return found;
    });
}

Term TermChecker::entries(const Phrase& phrase) {
    const int space = resolved_.namespaceNames.require(phrase.word, problems_);
    Term scope = expect(phrase.operands[0], sorts::scope, "what follows 'of'");
    if (space == absent) return broken(phrase.where);
    return indexed(Op::entries, space, sorts::listOf({Kind::entry, space}), phrase.where, std::move(scope));
}

} // namespace ag
