#include <agrt/host/host.hpp>

#include <agrt/check/check.hpp>
#include <agrt/check/construct.hpp>
#include <agrt/contents/integers.hpp>
#include <agrt/host/datum_node.hpp>

namespace agrt {

using Form = Datum::Node::Form;
using Kind = SortInfo::Kind;

namespace {

/// Beyond that of any variable in the program, so that only the host's own are generalised.
constexpr std::uint32_t hostLevel = ~1U;

std::string sortName(const SortInfo& sort) { return spell(sort, true); }

std::string subjectOf(const Predeclared& entry) { return "the predeclared name '" + entry.name + "'"; }

bool holdsError(const SortInfo& sort, Word word) {
    bool holds = word == 0;
    forEachItem(sort, word, [&](const SortInfo& inner, Word item) { holds = holds || holdsError(inner, item); });
    return holds;
}

} // namespace

void Host::refuse(const std::string& cause) const { throw std::invalid_argument(subject_ + ": " + cause); }

void Host::predeclare(const std::vector<Predeclared>& entries) {
    for (const Predeclared& entry : entries) define(declare(entry, check_.scopes.root()), entry);
    finish();
}

Word Host::call(int function, std::span<const Word> arguments, Span here) {
    const ExternInfo& info = check_.language.externs[function];
    const auto& supplied = externs_;
    const auto found = std::ranges::find(supplied, info.name, &ExternFunction::name);
    if (found == supplied.end()) {
        check_.reporter.ruleFailed(here, "no program supplies the extern function " + std::string(info.name));
        return 0;
    }
    std::vector<Value> values;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (holdsError(*info.parameters[i].sort, arguments[i])) return 0;
        values.emplace_back(check_, *info.parameters[i].sort, arguments[i]);
    }
    const Datum result = found->body(ExternCall(check_, std::move(values), here));
    check_.progress = here;
    subject_ = "the result of the extern function '" + found->name + "'";
    const Word word = buildLasting(*info.result, result);
    finish();
    return word;
}

void Host::finish() {
    for (; !later_.empty(); later_.pop_front()) later_.front()();
}

int Host::spaceNamed(const std::string& name) {
    const auto spaces = check_.language.namespaces;
    const auto found = name.empty() ? spaces.begin() : std::ranges::find(spaces, name, &NamespaceInfo::name);
    if (found == spaces.end()) refuse(name.empty() ? "the spec has no names" : "there is no namespace '" + name + "'");
    return static_cast<int>(found - spaces.begin());
}

EntryRecord& Host::declare(const Predeclared& entry, Scope scope) {
    subject_ = subjectOf(entry);
    EntryRecord& record = check_.scopes.newPredeclared(spaceNamed(entry.space), check_.texts.intern(entry.name));
    check_.scopes.add(recordOf(scope), record);
    return record;
}

void Host::define(EntryRecord& record, const Predeclared& entry) {
    const Language& language = check_.language;
    const auto attributes = language.namespaces[record.space].attributes;
    const auto nameOf = [&](std::size_t index) { return language.entryAttributes[index].name; };
    for (const NamedDatum& given : entry.attributes) {
        subject_ = "the attribute '" + given.name + "' of " + subjectOf(entry);
        const auto index = std::ranges::find(attributes, given.name, nameOf);
        if (index == attributes.end()) refuse("its namespace has no such attribute");
        record.attributes()[*index] = buildLasting(*language.entryAttributes[*index].sort, given.value);
    }
    subject_ = subjectOf(entry);
    for (const int index : attributes) {
        Word& word = record.attributes()[index];
        if (word == pendingWord) word = check_.defaultOf(record.space, index);
        if (word == pendingWord)
            refuse("it needs the attribute '" + std::string(nameOf(index)) + "', which has no default");
    }
    if (check_.scopes.rivalOf(record) != nullptr) refuse("it is declared already");
}

Word Host::buildLasting(const SortInfo& sort, const Datum& datum) {
    variables_.clear();
    const Word word = check_.types.keep(sort, build(sort, datum));
    if (variables_.empty()) return word;
    if (sort.kind != Kind::type) refuse("only a Type can hold type variables");
    return check_.inference.generalize({word}, hostLevel).bits;
}

Word Host::build(const SortInfo& sort, const Datum& datum) {
    const Datum::Node& node = *datum.node();
    const SortInfo& plain = sort.kind == Kind::option ? *sort.element : sort;
    const auto expect = [&](bool fits, const char* found) {
        if (!fits) refuse("expected " + sortName(sort) + ", found " + found);
    };
    switch (node.form) {
    case Form::error: check_.reporter.expectError(check_.progress, subject_ + " holds the error value"); return 0;
    case Form::none: expect(sort.kind == Kind::option, "none"); return noneWord;
    case Form::boolean: expect(plain.kind == Kind::boolean, "Bool"); return Bool::of(node.number != 0).bits;
    case Form::integer: {
        expect(plain.kind == Kind::integer, "Int");
        const Option<Int> number = readInt(check_, check_.texts, node.text);
        expect(number.isSome().isTrue(), "no number, or one that is too large");
        return number.bits;
    }
    case Form::text:
        expect(plain.kind == Kind::text || plain.kind == Kind::enumeration, "Text");
        return plain.kind == Kind::text ? check_.texts.textOf(node.text).bits : enumerator(plain, node.text);
    case Form::value:
        expect(node.value->isOf(check_), "a value of another check");
        return converted(sort, node.value->sort(), node.value->word());
    case Form::list:
        expect(plain.element != nullptr, "a list");
        expect(plain.kind != Kind::tuple || plain.fields.size() == node.items.size(), "a list of another length");
        return list(plain, node);
    case Form::type: expect(plain.kind == Kind::type, "Type"); return type(datum);
    case Form::variable:
        expect(plain.kind == Kind::type, "Type");
        return variables_.try_emplace(node.text, check_.inference.fresh(hostLevel).bits).first->second;
    case Form::scope: expect(plain.kind == Kind::scope, "Scope"); return scope(datum);
    case Form::attribute: return attribute(sort, node);
    }
    return 0;
}

Word Host::converted(const SortInfo& sort, const SortInfo& actual, Word word) {
    const std::string wanted = sortName(sort);
    const std::string found = sortName(actual);
    if (wanted != found && wanted != found + '?') refuse("expected " + wanted + ", found " + found);
    return word;
}

Word Host::enumerator(const SortInfo& sort, const std::string& name) {
    const auto found = std::ranges::find(sort.values, name);
    if (found == sort.values.end()) refuse("'" + name + "' is not in " + sortName(sort));
    return static_cast<Word>(found - sort.values.begin()) + 1;
}

Word Host::list(const SortInfo& sort, const Datum::Node& node) {
    auto items = List<Any>::empty();
    for (const Datum& item : node.items) {
        const Word word = build(sort.ofItem(items.size()), item);
        items.append(check_.scratch) = {word};
    }
    if (!sort.hasKeys()) return items.bits;
    std::uint32_t fault = 0;
    const Set set = check_.keys.makeSet(check_.scratch, *sort.element, sort.kind == Kind::map, items, fault);
    if (fault == Keys::holdsLooseType) refuse("a key holds a type variable, or a structural type with a lazy part");
    return set.bits;
}

Word Host::type(const Datum& datum) {
    if (const auto known = made_.find(datum.node()); known != made_.end()) return known->second;
    const Datum::Node& node = *datum.node();
    const auto types = check_.language.types;
    const auto info = std::ranges::find(types, node.text, &TypeInfo::name);
    if (info == types.end()) refuse("there is no type '" + node.text + "'");
    if (info->parts.size() != node.items.size())
        refuse("the type '" + node.text + "' has " + std::to_string(info->parts.size()) + " parts, not " +
               std::to_string(node.items.size()));
    std::vector<Word> parts;
    for (std::size_t i = 0; i < info->parts.size(); ++i)
        parts.push_back(info->parts[i].lazy ? 0 : build(*info->parts[i].sort, node.items[i]));
    const Type made = construct(check_, static_cast<int>(info - types.begin()), parts);
    for (std::size_t i = 0; i < parts.size() && !made.isError(); ++i) {
        if (!info->parts[i].lazy) continue;
        later_.emplace_back([this, made, i, sort = info->parts[i].sort, part = node.items[i], subject = subject_] {
            subject_ = subject;
            completePart(check_, made, i, buildLasting(*sort, part));
        });
    }
    if (info->nominal) made_.emplace(datum.node(), made.bits);
    return made.bits;
}

Word Host::scope(const Datum& datum) {
    if (const auto known = made_.find(datum.node()); known != made_.end()) return known->second;
    const Word base = build(baseSort, datum.node()->items.front());
    const Scope made = check_.scopes.newDetached(true);
    recordOf(made).base = {base};
    later_.emplace_back([this, made, datum] {
        for (const Predeclared& entry : datum.node()->entries) define(declare(entry, made), entry);
    });
    return made_[datum.node()] = made.bits;
}

Word Host::attribute(const SortInfo& sort, const Datum::Node& node) {
    const Predeclared& owner = node.entries.front();
    const Within root(check_.scopes, check_.scopes.root());
    EntryRecord* entry = check_.scopes.innermost(spaceNamed(owner.space), check_.texts.intern(owner.name));
    while (entry != nullptr && !entry->predeclared) entry = entry->shadowed;
    if (entry == nullptr) refuse("'" + owner.name + "' is not predeclared");
    const auto attributes = check_.language.entryAttributes;
    const auto info = std::ranges::find(attributes, node.text, &FieldInfo::name);
    const Word word = info != attributes.end() ? entry->attributes()[info - attributes.begin()] : pendingWord;
    if (word == pendingWord) refuse("the attribute '" + node.text + "' of '" + owner.name + "' is not defined");
    return converted(sort, *info->sort, word);
}

} // namespace agrt
