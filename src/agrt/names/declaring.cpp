// The part of Scopes that puts entries into them, and finds clashes.

#include <agrt/names/scopes.hpp>
#include <agrt/types/comparison.hpp>

#include <bit>

namespace agrt {

namespace {

[[noreturn]] void refuseOverloads(Situation& situation, const NameTable& texts, const EntryRecord& entry) {
    situation.progress = entry.span;
    throw LimitExceeded{"'" + std::string(texts.text(entry.name)) + "' has more than the limit of " +
                        std::to_string(maxOverloads) + " overloads in one scope"};
}

} // namespace

inline EntryRecord& Scopes::newEntry(int space, NameId name, bool lasts) {
    EntryRecord* entry = spareEntries_;
    // Spare entries lie anywhere, and those of a kept scope are searched together.
    if (entry != nullptr && !lasts)
        spareEntries_ = entry->next;
    else
        entry = new (storage_.allocate(sizeof(EntryRecord) + std::span(blankAttributes_).size_bytes())) EntryRecord;
    entry->frame = nullptr;
    entry->name = name;
    entry->space = static_cast<std::uint16_t>(space);
    entry->duplicate = entry->adopted = entry->predeclared = entry->isRemote = false;
    for (Word* attribute = entry->attributes(); const Word blank : blankAttributes_) *attribute++ = blank;
    return *entry;
}

[[gnu::flatten]] Entry Scopes::declare(Scope scope, int space, Token name, std::uint32_t visibleFrom) {
    EntryRecord& entry = newEntry(space, name.name, recordOf(scope).kept);
    entry.span = name.span;
    entry.visibleFrom = visibleFrom;
    ScopeRecord& record = recordOf(scope);
    if (record.active) [[likely]]
        add(record, entry);
    const bool isUnrivalled = record.active && (entry.shadowed == nullptr || entry.shadowed->scope != &record);
    if (!isUnrivalled || name.name == 0 || predeclaring_ || situation_.observer != nullptr) [[unlikely]]
        finishDeclaring(record, entry);
    return entryFor(&entry);
}

[[gnu::noinline]] void Scopes::finishDeclaring(ScopeRecord& scope, EntryRecord& entry) {
    entry.duplicate = entry.name == 0;
    entry.predeclared = predeclaring_;
    const Within stay(*this, current());
    if (!scope.active) {
        if (!scope.kept) switchTo(&scope);
        add(scope, entry);
    }
    if (entry.name == 0) excused_.push_back(0);
    checkClash(entry);
    if (predeclaring_) predeclared_.push_back(&entry);
    if (situation_.observer != nullptr) situation_.observer->declare(entryFor(&entry));
}

void Scopes::checkClash(EntryRecord& entry) {
    if (situation_.language.namespaces[entry.space].overloadedBy >= 0) return;
    if (EntryRecord* const rival = rivalOf(entry)) reportDuplicate(entry, *rival);
}

EntryRecord& Scopes::newPredeclared(int space, NameId name) {
    EntryRecord& entry = newEntry(space, name, true) = {};
    entry.name = name;
    entry.space = static_cast<std::uint16_t>(space);
    entry.predeclared = true;
    return entry;
}

[[gnu::noinline]] void Scopes::Heads::grow(std::uint32_t names) {
    count = names;
    byName.resize(count);
}

inline EntryRecord*& Scopes::headOf(const EntryRecord& entry) {
    Heads& heads = heads_[entry.space];
    if (entry.name >= heads.count) [[unlikely]]
        heads.grow(texts_.size());
    return heads.byName[entry.name];
}

void Scopes::add(ScopeRecord& scope, EntryRecord& entry) {
    entry.scope = &scope;
    entry.next = nullptr;
    ++scope.size;
    if (scope.kept) {
        addToKept(scope, entry);
    } else {
        // In `func f(f: int)` the function is declared while the parameter's scope is open.
        EntryRecord** link = &headOf(entry);
        if (&scope != current_)
            while (*link != nullptr && (*link)->scope->depth > scope.depth) link = &(*link)->shadowed;
        entry.shadowed = std::exchange(*link, &entry);
    }
    (scope.last != nullptr ? scope.last->next : scope.first) = &entry;
    scope.last = &entry;
}

void Scopes::addToKept(ScopeRecord& scope, EntryRecord& entry) {
    if (scope.size > maxUnindexed && Word{2} * scope.size > Word{1} << scope.indexBits) growIndex(scope);
    entry.shadowed = scope.index != nullptr ? std::exchange(slotFor(scope, entry.space, entry.name), &entry)
                                            : newestIn(scope, entry.space, entry.name);
    if (entry.shadowed != nullptr) scope.repeatsNames = true;
    scope.filter |= signature(entry.space, entry.name);
    heads_[entry.space].isPlain = false;
}

[[gnu::noinline]] void Scopes::growIndex(ScopeRecord& scope) {
    spareIndexes_[scope.indexBits] = scope.index;
    scope.indexBits = static_cast<std::uint8_t>(std::bit_width(scope.size - 1) + 1);
    const std::size_t slots = std::size_t{1} << scope.indexBits;
    scope.index = std::exchange(spareIndexes_[scope.indexBits], nullptr);
    if (scope.index == nullptr) scope.index = static_cast<EntryRecord**>(storage_.allocate(slots * sizeof(void*)));
    std::fill_n(scope.index, slots, nullptr);
    for (EntryRecord* old = scope.first; old != nullptr; old = old->next) slotFor(scope, old->space, old->name) = old;
}

EntryRecord* Scopes::newestFrom(EntryRecord* oldest) {
    EntryRecord* newest = oldest;
    for (EntryRecord* entry = oldest; entry != nullptr; entry = entry->next)
        if (entry->shadowed == newest) newest = entry;
    return newest;
}

void Scopes::checkOverload(Entry entry, int key) {
    EntryRecord& record = recordOf(entry);
    if (key != situation_.language.namespaces[record.space].overloadedBy) return;
    const Within stay(*this, record.scope->kept || record.scope->active ? current() : scopeFor(record.scope));
    if (EntryRecord* const rival = rivalOf(record)) reportDuplicate(record, *rival);
}

EntryRecord* Scopes::rivalOf(EntryRecord& entry) {
    if (entry.adopted || entry.name == 0 || situation_.language.namespaces[entry.space].redeclared) return nullptr;
    const ScopeRecord& scope = *entry.scope;
    const int key = situation_.language.namespaces[entry.space].overloadedBy;
    // Newer overloads count too, because keys are not defined in order.
    EntryRecord* other = scope.kept ? newestIn(scope, entry.space, entry.name) : headOf(entry);
    for (std::size_t overloads = 0; other != nullptr && other->scope->depth >= scope.depth; other = other->shadowed) {
        if (other->scope != &scope) continue;
        if (key >= 0 && ++overloads > maxOverloads) refuseOverloads(situation_, texts_, entry);
        if (other != &entry && !other->adopted && (key < 0 || haveSameKey(entry, *other, key))) return other;
    }
    return nullptr;
}

bool Scopes::haveSameKey(EntryRecord& a, EntryRecord& b, int key) {
    const SortInfo& sort = *situation_.language.entryAttributes[key].sort;
    return !b.duplicate && b.attributes()[key] != pendingWord &&
           Comparison(inference_, Comparison::Variables::compare)
               .values(sort, a.attributes()[key], b.attributes()[key])
               .isTrue();
}

void Scopes::reportDuplicate(EntryRecord& entry, EntryRecord& other) {
    const bool inOrder = other.predeclared || other.span.begin < entry.span.begin;
    EntryRecord& later = inOrder ? entry : other;
    const EntryRecord& earlier = inOrder ? other : entry;
    entry.duplicate = later.duplicate = true;
    const std::string name = "'" + std::string(texts_.text(entry.name)) + "'";
    if (earlier.predeclared && !predeclaring_)
        reporter_.error(later.span, "duplicate-name", name + " is predeclared in this scope");
    else
        reporter_.error(later.span, "duplicate-name", name + " is already declared in this scope",
                        earlier.predeclared ? nowhere : earlier.span, "the earlier declaration is here");
}

bool Scopes::excuses(NameId name) {
    for (NameId& excused : excused_) {
        if (excused == 0) excused = name;
        if (excused == name) return true;
    }
    return false;
}

void Scopes::endPredeclared() {
    for (EntryRecord* entry : predeclared_) entry->visibleFrom = 0;
    predeclared_.clear();
    predeclaring_ = false;
}

} // namespace agrt
