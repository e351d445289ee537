#include <agrt/exchange/routes.hpp>

#include <agrt/check/check.hpp>
#include <agrt/contents/order.hpp>
#include <agrt/exchange/format.hpp>

namespace agrt::exchange {

namespace {
constexpr SortInfo anyEntrySort{SortInfo::Kind::entry};
} // namespace

Routes::Id Routes::extend(Id from, const std::string& step) {
    const auto [known, isNew] = ids_.try_emplace({from, step}, routes_.size());
    if (isNew) routes_.push_back({from, step});
    return known->second;
}

Routes::Id Routes::add(Check& check, Id from, const std::string& step, End end) {
    if (end.word == noneWord || end.word == pendingWord) end.word = 0;
    if (end.sort->kind == SortInfo::Kind::option) end.sort = end.sort->element;
    if (end.sort->kind == SortInfo::Kind::type) end.word = check.types.bodyOf({end.word}).bits;
    const Id id = extend(from, step);
    routes_[id].end = end;
    return id;
}

Routes::Id Routes::addEntry(Check& check, Id from, Entry entry) {
    const EntryRecord& record = recordOf(entry);
    const std::string step = std::string(check.language.namespaces[record.space].name) + ' ' +
                             std::to_string(namesakes_[{from, record.space, record.name}]++) + ' ' +
                             std::string(check.texts.text(record.name));
    return add(check, from, step, {&anyEntrySort, entry.bits});
}

std::vector<Routes::Id> Routes::start(Check& check, std::span<const Entry> entries) {
    std::vector<Id> ids;
    for (const Entry entry : entries) ids.push_back(addEntry(check, root, entry));
    return ids;
}

Routes::Id Routes::follow(Check& check, Id from, const std::string& step) {
    if (!routes_[from].branched) branch(check, from);
    return extend(from, step);
}

std::vector<Routes::Id> Routes::branch(Check& check, Id from) {
    using Kind = SortInfo::Kind;
    const Language& language = check.language;
    const auto [sort, word] = routes_[from].end;
    std::vector<Id> ids;
    if (word == 0) return ids;
    routes_[from].branched = true;
    const auto addField = [&](const FieldInfo& field, Word value) {
        ids.push_back(add(check, from, std::string(field.name), {field.sort, value}));
    };
    if (sort->kind == Kind::entry) {
        EntryRecord& entry = recordOf(Entry{word});
        for (const std::size_t index : attributesByName(language, entry.space))
            addField(language.entryAttributes[index], entry.attributes()[index]);
    } else if (sort->kind == Kind::scope) {
        const ScopeRecord& scope = recordOf(Scope{word});
        addField({"extends 0", &baseSort}, scope.base.bits);
        for (const Scope other : scope.otherBases)
            addField({"extends " + std::to_string(ids.size()), &scopeSort}, other.bits);
        for (const EntryRecord* entry = scope.first; entry != nullptr; entry = entry->next)
            ids.push_back(addEntry(check, from, entryFor(entry)));
    } else if (sort->kind == Kind::type && constructorOf({word}) < std::ssize(language.types)) {
        const TypeInfo& type = language.types[constructorOf({word})];
        for (const std::size_t index : partsByName(type))
            addField(type.parts[index], check.inference.partOf({word}, index));
    } else {
        for (const Word item : itemsInOrder(check.texts, *sort, word))
            addField({std::to_string(ids.size()), &sort->ofItem(ids.size())}, item);
    }
    return ids;
}

} // namespace agrt::exchange
