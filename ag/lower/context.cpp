#include "ag/lower/context.hpp"

#include "ag/resolve/sort_algebra.hpp"

#include <agrt/contents/integers.hpp>

namespace ag::lower {

namespace {

agrt::SortInfo::Kind runtimeKind(Sort::Kind kind) {
    using Runtime = agrt::SortInfo::Kind;
    switch (kind) {
    case Sort::Kind::boolean: return Runtime::boolean;
    case Sort::Kind::integer: return Runtime::integer;
    case Sort::Kind::text: return Runtime::text;
    case Sort::Kind::scope: return Runtime::scope;
    case Sort::Kind::entry: return Runtime::entry;
    case Sort::Kind::enumeration: return Runtime::enumeration;
    case Sort::Kind::list: return Runtime::list;
    case Sort::Kind::option: return Runtime::option;
    case Sort::Kind::tuple: return Runtime::tuple;
    case Sort::Kind::set: return Runtime::set;
    case Sort::Kind::map: return Runtime::map;
    case Sort::Kind::token: return Runtime::token;
    default: return Runtime::type;
    }
}

std::string traitOf(const Spec& spec, const Production& production) {
    if (!production.label.empty()) return production.label;
    for (const Symbol& item : production.items)
        if (!item.tokens.empty() && spec.tokens[item.tokens.front()].form == Token::Form::literal)
            return spec.tokens[item.tokens.front()].name;
    return production.occurrences.empty() ? "" : production.occurrences.front().name;
}

} // namespace

agrt::Word Shared::idOf(const std::string& text) {
    const auto [known, isNew] = textIds_.try_emplace(text, texts.size() + 1);
    if (isNew) texts.push_back(text);
    return known->second;
}

const agrt::SortInfo* Shared::describe(const Sort& sort) {
    const std::string spelling = sorts::spell(sort, spec);
    if (const auto known = sorts_.find(spelling); known != sorts_.end()) return known->second;
    agrt::SortInfo info{runtimeKind(sort.kind)};
    if (!sort.inner.empty()) info.element = describe(sort.element());
    if (sort.kind == Sort::Kind::tuple)
        info.fields = tables.keepRows(sort.inner, [&](const Sort& field) { return describe(field); });
    info.values = tables.keepRows(sort.kind == Sort::Kind::enumeration ? spec.enums[sort.index].values : sort.fields,
                                  [&](const std::string& name) { return tables.keepText(name); });
    return sorts_[spelling] = tables.keep(info);
}

Context::Context(Shared& shared, const schedule::Schedule& schedule, const grammar::Plan& plan, Checker& checker)
    : spec(shared.spec), schedule(schedule), facts(schedule.facts), plan(plan), tables(shared.tables), checker(checker),
      nodes(layOutNodes(spec, schedule, plan, checker.members)), constantInts(spec), shared_(shared),
      globals_(spec.attributes.size(), absent) {
    std::vector<std::uint16_t> words;
    for (std::size_t i = 0; i < spec.attributes.size(); ++i)
        if (spec.attributes[i].direction == Attribute::Direction::synthesized)
            words.push_back(nodes.outputs[i] ? checker.members[nodes.outputs[i]].offset : 0);
    checker.attributeWords = tables.keepAll(std::move(words));
    for (const auto direction : {Attribute::Direction::inherited, Attribute::Direction::chain}) {
        for (std::size_t i = 0; i < spec.attributes.size(); ++i) {
            const Attribute& attribute = spec.attributes[i];
            if (attribute.direction != direction) continue;
            globals_[i] = static_cast<int>(checker.globals.size());
            checker.globals.push_back({attribute.name, slotTypeOf(attribute.sort), 0, globals_[i]});
        }
    }
}

Operand Context::add(Constant constant) {
    const SlotType type = constant.type;
    const auto [known, isNew] =
        constants_.try_emplace({constant.name, type, constant.value}, static_cast<int>(checker.constants.size()));
    if (isNew) checker.constants.push_back(std::move(constant));
    return {Operand::Kind::constant, known->second, type};
}

Operand Context::constant(std::string name, SlotType type, agrt::Word value) {
    return add({std::move(name), type, value});
}

Operand Context::boolean(bool value) {
    return constant(value ? "bool true" : "bool false", SlotType::boolean, agrt::Bool::of(value).bits);
}

Operand Context::integer(const std::string& decimal) {
    if (const auto small = agrt::smallInt(decimal)) return constant("int " + decimal, SlotType::integer, small->bits);
    return constant("large int", SlotType::integer, idOf(decimal));
}

Operand Context::errorValue(SlotType type) { return as(type, constant("error value", SlotType::any, 0)); }

Operand Context::text(const std::string& text) { return constant("text " + text, SlotType::text, shared_.idOf(text)); }

Operand Context::string(const std::string& bytes) {
    const char*& kept = strings_[bytes];
    if (kept == nullptr) kept = tables.keepText(bytes).data();
    return add({"", SlotType::table, kept});
}

Operand Context::sort(const Sort& sort) {
    const std::string name = sort.kind == Sort::Kind::list     ? "sort list"
                             : sort.kind == Sort::Kind::option ? "sort option"
                             : !sort.inner.empty()             ? "sort collection"
                                                               : "sort " + sorts::spell(sort, spec);
    return add({name, SlotType::table, shared_.describe(sort)});
}

Operand Context::word(MemberId member) {
    return number("word of " + checker.members[member].name, checker.members[member].offset);
}

Operand Context::global(int attribute) const {
    return {Operand::Kind::global, globals_[attribute], checker.globals[globals_[attribute]].type};
}

Operand Context::globalNumber(int attribute) {
    return number("input " + spec.attributes[attribute].name, globals_[attribute]);
}

Operand Context::member(Operand node, MemberId member) const {
    node.member = member;
    node.type = checker.members[member].type;
    return node;
}

std::string Context::nameOf(int production) const {
    const Nonterminal& left = spec.nonterminals[spec.productions[production].nonterminal];
    return left.name + (left.productions.size() > 1 ? " " + traitOf(spec, spec.productions[production]) : "");
}

} // namespace ag::lower
