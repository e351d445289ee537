// The part of Scopes that ties kept scopes to one another.

#include <agrt/names/scopes.hpp>

#include <algorithm>

namespace agrt {

// A scope is extended before it has its own base only within a cycle of definitions, which the agenda has reported.
bool Scopes::leadsTo(Scope base, const ScopeRecord& scope) {
    recordOf(base).extended = true;
    return scope.extended && anyInLineage(recordOf(base), [&](const ScopeRecord& each) { return &each == &scope; });
}

void Scopes::extend(Scope scope, Option<Scope> base) {
    ScopeRecord& record = recordOf(scope);
    if (base.isSome().isTrue() && leadsTo(base.value(), record)) base = {};
    record.base = base;
    // An unknown base might have had any name.
    if (!base.isError()) return;
    for (Heads& heads : heads_) heads.isPlain = false;
    reporter_.expectError({record.begin, record.begin}, "the base of a scope has no value");
}

void Scopes::extend(Scope scope, List<Scope> bases) {
    ScopeRecord& record = recordOf(scope);
    const auto isUnfit = [&](Scope base) { return base.isError() || leadsTo(base, record); };
    if (bases.isError() || std::ranges::any_of(bases, isUnfit)) return extend(scope, Option<Scope>{});
    if (bases.size() == 0) return;
    record.base = Option<Scope>::some(bases[0]);
    for (std::uint32_t i = 1; i < bases.size(); ++i) addBase(record, bases[i]);
}

void Scopes::addBase(ScopeRecord& scope, Scope base) {
    if (scope.otherBases.isError()) scope.otherBases = List<Scope>::empty();
    scope.otherBases.append(storage_) = base;
}

Scope Scopes::reopen(Scope scope, Option<Scope> target) {
    extend(scope, target);
    ScopeRecord& record = recordOf(scope);
    if (!record.base.isSome().isTrue()) return scope;
    record.reopens = true;
    // A frame has declared its names before its rules could say where they go.
    EntryRecord* entry = std::exchange(record.first, nullptr);
    record.last = nullptr;
    record.index = nullptr;
    record.filter = record.size = record.indexBits = 0;
    while (entry != nullptr) {
        EntryRecord* const next = entry->next;
        entry->isRemote = true;
        if (entry->visibleFrom == record.begin) entry->visibleFrom = 0;
        add(recordOf(target.value()), *entry);
        if (!entry->duplicate) checkClash(*entry);
        if (sharing != nullptr) sharing->declared(*entry);
        entry = next;
    }
    return target.value();
}

Scope Scopes::named(Text name) {
    if (name.isError()) return {};
    const auto [known, isNew] = named_.try_emplace(name.bits);
    if (!isNew) return known->second;
    // As if from the root, without the cost of going there.
    ScopeRecord* const before = std::exchange(current_, root_);
    known->second = newDetached(true);
    recordOf(known->second).isNamed = true;
    current_ = before;
    return known->second;
}

const EntryRecord* Scopes::firstInNamedScopes() const {
    const EntryRecord* first = nullptr;
    for (const auto& [name, scope] : named_)
        for (const EntryRecord* entry = recordOf(scope).first; entry != nullptr; entry = entry->next)
            if (!entry->predeclared && (first == nullptr || std::pair(entry->span.begin, entry->name) <
                                                                std::pair(first->span.begin, first->name)))
                first = entry;
    return first;
}

[[gnu::noinline]] const ScopeRecord* Scopes::nextAmongBases(const ScopeRecord& visited, bool hasForked) {
    if (!hasForked) {
        basesToVisit_.clear();
        visited.lastWalk = ++walks_;
    }
    for (std::uint32_t i = visited.otherBases.size(); i-- > 0;)
        basesToVisit_.push_back(&recordOf(visited.otherBases[i]));
    if (visited.base.isSome().isTrue()) basesToVisit_.push_back(&recordOf(visited.base.value()));
    while (!basesToVisit_.empty()) {
        const ScopeRecord* const next = basesToVisit_.back();
        basesToVisit_.pop_back();
        if (std::exchange(next->lastWalk, walks_) != walks_) return next;
    }
    return nullptr;
}

} // namespace agrt
