#include <agrt/types/reach.hpp>

#include <agrt/types/type_table.hpp>

#include <algorithm>
#include <unordered_set>

namespace agrt {

bool holdsEntries(const SortInfo& sort) {
    return sort.kind == SortInfo::Kind::scope || sort.kind == SortInfo::Kind::entry ||
           (sort.element != nullptr && holdsEntries(*sort.element)) ||
           std::ranges::any_of(sort.fields, [](const SortInfo* field) { return holdsEntries(*field); });
}

void forEachTypeInEntries(const Language& language, const SortInfo& sort, Word word, std::uint32_t from,
                          const std::function<void(Type)>& visit) {
    using Kind = SortInfo::Kind;
    static constexpr SortInfo entrySort{Kind::entry};
    struct Open {
        const SortInfo* sort;
        Word word;
        std::uint32_t from;
    };
    std::unordered_set<Word> seen;
    for (std::vector<Open> open{{&sort, word, from}}; !open.empty();) {
        const Open next = open.back();
        open.pop_back();
        if (next.word == 0 || next.word == noneWord || next.word == pendingWord) continue;
        const Kind kind = next.sort->kind;
        forEachItem(*next.sort, next.word, [&](const SortInfo& inner, Word item) {
            open.push_back({&inner, item, next.from});
        });
        if (kind == Kind::scope && recordOf(Scope{next.word}).begin >= next.from && seen.insert(next.word).second) {
            const ScopeRecord& scope = recordOf(Scope{next.word});
            for (const EntryRecord* entry = scope.first; entry != nullptr; entry = entry->next)
                open.push_back({&entrySort, wordFor(entry), scope.begin});
            open.push_back({&baseSort, scope.base.bits, next.from});
            for (const Scope base : scope.otherBases) open.push_back({&scopeSort, base.bits, next.from});
        }
        if (kind != Kind::entry || recordOf(Entry{next.word}).span.begin < next.from || !seen.insert(next.word).second)
            continue;
        EntryRecord& entry = recordOf(Entry{next.word});
        for (const std::size_t index : language.namespaces[entry.space].attributes) {
            const SortInfo& own = *language.entryAttributes[index].sort;
            const Word value = entry.attributes()[index];
            if (holdsEntries(own)) open.push_back({&own, value, next.from});
            if (value != pendingWord) forEachType(own, value, visit);
        }
    }
}

} // namespace agrt
