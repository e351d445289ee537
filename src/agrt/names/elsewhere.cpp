// The part of Scopes for entries that do not go to the innermost scope, and for names that travel.

#include <agrt/names/scopes.hpp>

#include <set>

namespace agrt {

void Scopes::restrict(Scope scope, std::uint32_t passes) {
    ScopeRecord& record = recordOf(scope);
    record.passes = passes;
    record.outerUnlike = record.parent->passes == passes ? record.parent->outerUnlike : record.parent;
}

ScopeRecord& Scopes::takerOf(ScopeRecord& nearest, int space) {
    ScopeRecord* scope = &nearest;
    while (scope->passes != 0 && (scope->passes >> space & 1U) != 0) scope = scope->outerUnlike;
    return *scope;
}

Entry Scopes::declareFrom(Scope nearest, int space, const Token& name, std::uint32_t visibleFrom) {
    const ScopeRecord& taker = takerOf(recordOf(nearest), space);
    if (taker.reopens) return declareRemote(taker.base.value(), space, name, visibleFrom);
    return declare(scopeFor(&taker), space, name, visibleFrom == hoisted ? taker.begin : visibleFrom);
}

Entry Scopes::declareRemote(Scope kept, int space, const Token& name, std::uint32_t visibleFrom) {
    const bool isLost = kept.isError();
    if (isLost) {
        reporter_.expectError(name.span, "the scope for this name has no value");
        excused_.push_back(name.name);
        kept = newDetached(true);
    }
    const Entry entry = declare(kept, space, name, visibleFrom == hoisted ? 0 : visibleFrom);
    recordOf(entry).isRemote = true;
    if (sharing != nullptr && !isLost) sharing->declared(recordOf(entry));
    return entry;
}

void Scopes::takeBack(std::span<EntryRecord* const> entries) {
    // No entry has this, since a hoisted one gets an offset in its place.
    constexpr std::uint32_t gone = hoisted;
    std::set<ScopeRecord*> scopes;
    for (EntryRecord* entry : entries) {
        entry->visibleFrom = gone;
        scopes.insert(entry->scope);
    }
    for (ScopeRecord* scope : scopes) {
        EntryRecord* next = std::exchange(scope->first, nullptr);
        scope->last = nullptr;
        scope->filter = scope->size = 0;
        if (scope->index != nullptr) std::fill_n(scope->index, std::size_t{1} << scope->indexBits, nullptr);
        while (next != nullptr)
            if (EntryRecord& entry = *std::exchange(next, next->next); entry.visibleFrom != gone) add(*scope, entry);
    }
}

NodeRef Scopes::keepToken(const Token& token) {
    return *new (storage_.allocate(2 * sizeof(Word))) Words<2>{std::bit_cast<Word>(token.span), token.name | keptToken};
}

} // namespace agrt
