#include <agrt/names/scopes.hpp>

#include <agrt/values/items.hpp>

namespace agrt {

Scopes::Scopes(Situation& situation, NameTable& texts, Inference& inference, Reporter& reporter, DeferredWork& deferred,
               std::size_t maxBytes)
    : situation_(situation), texts_(texts), inference_(inference), reporter_(reporter), deferred_(deferred),
      heads_(situation.language.namespaces.size()),
      blankAttributes_(situation.language.entryAttributes.size(), pendingWord), storage_(maxBytes) {
    for (const std::size_t index : situation.language.collected)
        blankAttributes_[index] = nothingCollected(*situation.language.entryAttributes[index].sort);
    root_ = current_ = storage_.make<ScopeRecord>();
    root_->base = Option<Scope>::none();
    root_->active = root_->retained = true;
    topLevel_.push_back(root_);
}

void Scopes::observe() {
    root_->plainAbove = ~0U;
    for (Heads& heads : heads_) heads.isPlain = false;
}

Scope Scopes::open(std::uint32_t begin, bool kept) {
    ScopeRecord* scope = spareScopes_;
    if (scope != nullptr && !kept)
        spareScopes_ = scope->parent;
    else
        scope = storage_.make<ScopeRecord>();
    scope->parent = current_;
    scope->nearestKept = kept ? scope : current_->nearestKept;
    scope->first = scope->last = nullptr;
    scope->size = 0;
    scope->passes = 0;
    scope->base = Option<Scope>::none();
    scope->depth = current_->depth + 1;
    scope->plainAbove = std::max(current_->plainAbove, kept ? scope->depth : 0);
    scope->begin = predeclaring_ ? 0 : begin;
    scope->kept = kept;
    scope->active = true;
    if (kept)
        for (ScopeRecord* outer = scope; !outer->retained; outer = outer->parent) outer->retained = true;
    current_ = scope;
    return scopeFor(scope);
}

void Scopes::switchTo(ScopeRecord* target) {
    if (target == current_->parent) return deactivate(*std::exchange(current_, target));
    if (target->parent == current_) return activate(*(current_ = target));
    switchFar(target);
}

[[gnu::noinline]] void Scopes::switchFar(ScopeRecord* target) {
    ScopeRecord* shared = target;
    for (; !shared->active; shared = shared->parent) path_.push_back(shared);
    for (; current_ != shared; current_ = current_->parent) deactivate(*current_);
    for (; !path_.empty(); path_.pop_back()) activate(*path_.back());
    current_ = target;
}

inline void Scopes::activate(ScopeRecord& scope) {
    scope.active = true;
    if (scope.kept) return;
    for (EntryRecord* entry = scope.first; entry != nullptr; entry = entry->next)
        entry->shadowed = std::exchange(heads_[entry->space].byName[entry->name], entry);
}

inline void Scopes::deactivate(ScopeRecord& scope) {
    scope.active = false;
    if (scope.kept) return;
    // Each entry takes one off its name's chain, so their order does not matter.
    for (const EntryRecord* entry = scope.first; entry != nullptr; entry = entry->next) {
        EntryRecord*& head = heads_[entry->space].byName[entry->name];
        head = head->shadowed;
    }
}

void Scopes::close(Scope scope, bool topLevel) {
    ScopeRecord& record = recordOf(scope);
    if (topLevel && record.parent == root_ && !record.kept) [[unlikely]] {
        if (predeclaring_) return closeOnward(scope);
        if (keepsTopLevel) topLevel_.emplace_back(&record)->retained = true;
    }
    if (&record == current_ && record.parent == root_ && holdsMostNames(record)) returnToRoot();
    if (record.active) switchTo(record.parent);
    recycle(record);
}

bool Scopes::holdsMostNames(const ScopeRecord& scope) const {
    constexpr std::uint32_t fewest = 4096;
    return !scope.kept && scope.size > std::max({fewest, root_->size, texts_.size() / 8});
}

// Walking a large scope would miss the cache at every entry.
[[gnu::noinline]] void Scopes::returnToRoot() {
    for (Heads& heads : heads_) std::ranges::fill(heads.byName, nullptr);
    std::exchange(current_, root_)->active = false;
    activate(*root_);
}

[[gnu::flatten]] void Scopes::closeOnward(Scope scope) {
    passOn(scope);
    recycle(recordOf(scope));
}

void Scopes::passOn(Scope scope) {
    ScopeRecord& record = recordOf(scope);
    if (&record == current_ && !record.kept && !record.parent->kept && record.parent->passes == 0)
        return mergeIntoParent(record);
    moveIntoParent(record);
}

[[gnu::noinline]] void Scopes::moveIntoParent(ScopeRecord& record) {
    const bool wasActive = record.active;
    ScopeRecord* const before = current_;
    switchTo(record.parent);
    record.last = nullptr;
    for (EntryRecord* entry = std::exchange(record.first, nullptr); entry != nullptr;) {
        EntryRecord* const next = entry->next;
        entry->adopted = true;
        ScopeRecord& taker = takerOf(*record.parent, entry->space);
        entry->isRemote = taker.reopens;
        add(taker.reopens ? recordOf(taker.base.value()) : taker, *entry);
        if (taker.reopens && sharing != nullptr) sharing->declared(*entry);
        entry = next;
    }
    if (!wasActive) switchTo(before);
}

// The entries already head their chains, so they need only change hands.
void Scopes::mergeIntoParent(ScopeRecord& scope) {
    ScopeRecord& parent = *scope.parent;
    for (EntryRecord* entry = scope.first; entry != nullptr; entry = entry->next) {
        entry->adopted = true;
        entry->scope = &parent;
    }
    if (scope.first != nullptr) {
        (parent.last != nullptr ? parent.last->next : parent.first) = std::exchange(scope.first, nullptr);
        parent.last = std::exchange(scope.last, nullptr);
    }
    parent.size += scope.size;
    scope.active = false;
    current_ = &parent;
}

void Scopes::recycle(ScopeRecord& scope) {
    if (scope.retained || predeclaring_ || situation_.language.storesEntries || situation_.observer != nullptr ||
        deferred_.hasWaitingFrames())
        return;
    if (scope.first != nullptr) scope.last->next = std::exchange(spareEntries_, scope.first);
    scope.parent = std::exchange(spareScopes_, &scope);
}

Scope Scopes::newDetached(bool kept) {
    const Scope scope = open(0, kept);
    leave(scope);
    return scope;
}

void Scopes::prefetch(std::span<Lexeme* const> names) const {
    for (const Heads& heads : heads_) {
        if (heads.count == 0) continue;
        for (const Lexeme* token : names) __builtin_prefetch(&heads.byName[std::min(token->name, heads.count - 1)]);
    }
    for (const Heads& heads : heads_) {
        if (heads.count == 0) continue;
        for (const Lexeme* token : names) {
            const Word entry = wordFor(heads.byName[std::min(token->name, heads.count - 1)]);
            __builtin_prefetch(addressIn<char>(entry + sizeof(EntryRecord)));
            __builtin_prefetch(addressIn<char>(entry + offsetof(EntryRecord, visibleFrom)));
        }
    }
}

} // namespace agrt
