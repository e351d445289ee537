#include <agrt/exchange/identities.hpp>

#include <agrt/check/check.hpp>

namespace agrt::exchange {

std::optional<Section> sectionOf(const Check& check, Routes::End end) {
    using Kind = SortInfo::Kind;
    if (end.word == 0) return std::nullopt;
    if (end.sort->kind == Kind::scope) return Section::scopes;
    if (end.sort->kind == Kind::entry) return Section::entries;
    if (end.sort->kind == Kind::type && check.types.isNominal({end.word})) return Section::types;
    return std::nullopt;
}

void identifyPredeclared(Check& check, Identities& identities) {
    std::vector<Entry> entries;
    for (const EntryRecord* entry = recordOf(check.scopes.root()).first; entry != nullptr; entry = entry->next)
        if (!identities.identityOf(Section::entries, wordFor(entry))) entries.push_back(entryFor(entry));
    std::vector<Routes::Id> queue = identities.routes.start(check, entries);
    std::set<Word> structural;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Routes::Id route = queue[next];
        const Routes::End end = identities.routes.endOf(route);
        if (const auto section = sectionOf(check, end)) {
            if (identities.identityOf(*section, end.word)) continue;
            identities.add({*section, nullptr, route}, end.word);
        } else if (end.sort->kind == SortInfo::Kind::type && !structural.insert(end.word).second) {
            continue;
        }
        for (const Routes::Id longer : identities.routes.branch(check, route)) queue.push_back(longer);
    }
}

} // namespace agrt::exchange
