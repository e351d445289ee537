#include <agrt/names/scopes.hpp>

#include <agrt/eval/evaluator.hpp>
#include <agrt/types/comparison.hpp>

#include <bit>

namespace agrt {

namespace {

[[noreturn]] void refuseOverloads(Evaluator& evaluator, const EntryRecord& entry) {
    evaluator.progress = entry.span;
    throw LimitExceeded{"'" + std::string(evaluator.texts.text(entry.name)) + "' has more than the limit of " +
                        std::to_string(maxOverloads) + " overloads in one scope"};
}

} // namespace

Scopes::Scopes(Evaluator& evaluator)
    : evaluator_(evaluator), heads_(evaluator.language.namespaces.size()),
      attributeCount_(evaluator.language.entryAttributes.size()) {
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

// A scope is extended before it has its own base only within a cycle of definitions, which the agenda has reported.
void Scopes::extend(Scope scope, Option<Scope> base) {
    ScopeRecord& record = recordOf(scope);
    if (base.isSome().isTrue()) recordOf(base.value()).extended = true;
    for (Option<Scope> each = base; record.extended && each.isSome().isTrue(); each = recordOf(each.value()).base)
        if (each.value().bits == scope.bits) base = {};
    record.base = base;
    // An unknown base might have had any name.
    if (base.isError())
        for (Heads& heads : heads_) heads.isPlain = false;
}

void Scopes::switchTo(ScopeRecord* target) {
    if (target == current_->parent) return deactivate(*std::exchange(current_, target));
    if (target->parent == current_) return activate(*(current_ = target));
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
    if (topLevel && record.parent == root_ && !record.kept) {
        if (predeclaring_) return closeOnward(scope);
        if (evaluator_.options.exports) topLevel_.emplace_back(&record)->retained = true;
    }
    if (&record == current_ && record.parent == root_ && holdsMostNames(record)) returnToRoot();
    if (record.active) switchTo(record.parent);
    recycle(record);
}

bool Scopes::holdsMostNames(const ScopeRecord& scope) const {
    constexpr std::uint32_t fewest = 4096;
    return !scope.kept && scope.size > std::max({fewest, root_->size, evaluator_.texts.size() / 8});
}

// Walking a large scope would miss the cache at every entry.
void Scopes::returnToRoot() {
    for (Heads& heads : heads_) std::ranges::fill(heads.byName, nullptr);
    std::exchange(current_, root_)->active = false;
    activate(*root_);
}

void Scopes::closeOnward(Scope scope) {
    passOn(scope);
    recycle(recordOf(scope));
}

void Scopes::passOn(Scope scope) {
    ScopeRecord& record = recordOf(scope);
    if (&record == current_ && !record.kept && !record.parent->kept) return mergeIntoParent(record);
    const bool wasActive = record.active;
    ScopeRecord* const before = current_;
    switchTo(record.parent);
    record.last = nullptr;
    for (EntryRecord* entry = std::exchange(record.first, nullptr); entry != nullptr;) {
        EntryRecord* const next = entry->next;
        entry->adopted = true;
        add(*record.parent, *entry);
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
    if (scope.retained || predeclaring_ || evaluator_.language.storesEntries || evaluator_.observer != nullptr ||
        evaluator_.agenda.hasWaitingFrames())
        return;
    if (scope.first != nullptr) scope.last->next = std::exchange(spareEntries_, scope.first);
    scope.parent = std::exchange(spareScopes_, &scope);
}

inline EntryRecord& Scopes::newEntry(int space, NameId name, bool lasts) {
    EntryRecord* entry = spareEntries_;
    // Spare entries lie anywhere, and those of a kept scope are searched together.
    if (entry != nullptr && !lasts)
        spareEntries_ = entry->next;
    else
        entry = new (storage_.allocate(sizeof(EntryRecord) + attributeCount_ * sizeof(Word))) EntryRecord;
    entry->definition = nullptr;
    entry->name = name;
    entry->space = static_cast<std::uint16_t>(space);
    entry->duplicate = name == 0;
    entry->adopted = false;
    entry->predeclared = predeclaring_;
    std::fill_n(entry->attributes(), attributeCount_, pendingWord);
    return *entry;
}

[[gnu::flatten]] Entry Scopes::declare(Scope scope, int space, const Token& name, std::uint32_t visibleFrom) {
    EntryRecord& entry = newEntry(space, name.name, recordOf(scope).kept);
    entry.span = name.span;
    entry.visibleFrom = visibleFrom;
    ScopeRecord& record = recordOf(scope);
    if (record.active) [[likely]]
        add(record, entry);
    const bool isUnrivalled = record.active && (entry.shadowed == nullptr || entry.shadowed->scope != &record);
    if (!isUnrivalled || name.name == 0 || predeclaring_ || evaluator_.observer != nullptr) [[unlikely]]
        finishDeclaring(record, entry);
    return entryFor(&entry);
}

[[gnu::noinline]] void Scopes::finishDeclaring(ScopeRecord& scope, EntryRecord& entry) {
    const Within stay(*this, current());
    if (!scope.active) {
        switchTo(&scope);
        add(scope, entry);
    }
    if (entry.name == 0) evaluator_.find.excuseOneName();
    if (evaluator_.language.namespaces[entry.space].overloadedBy < 0)
        if (EntryRecord* const rival = rivalOf(entry)) reportDuplicate(entry, *rival);
    if (predeclaring_) predeclared_.push_back(&entry);
    if (evaluator_.observer != nullptr) evaluator_.observer->declare(entryFor(&entry));
}

Scope Scopes::newDetached(bool kept) {
    const Scope scope = open(0, kept);
    leave(scope);
    return scope;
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
        heads.grow(evaluator_.texts.size());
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
    if (scope.size > largestUnindexed && Word{2} * scope.size > Word{1} << scope.indexBits) growIndex(scope);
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

void Scopes::prefetch(std::span<Lexeme* const> names) const {
    for (const Heads& heads : heads_) {
        if (heads.count == 0) continue;
        for (const Lexeme* token : names) {
            const Word entry = wordFor(heads.byName[std::min(token->name, heads.count - 1)]);
            __builtin_prefetch(addressIn<char>(entry + sizeof(EntryRecord)));
            __builtin_prefetch(addressIn<char>(entry + offsetof(EntryRecord, visibleFrom)));
        }
    }
}

EntryRecord* Scopes::newestFrom(EntryRecord* oldest) {
    EntryRecord* newest = oldest;
    for (EntryRecord* entry = oldest; entry != nullptr; entry = entry->next)
        if (entry->shadowed == newest) newest = entry;
    return newest;
}

void Scopes::checkOverload(Entry entry, int key) {
    EntryRecord& record = recordOf(entry);
    if (key != evaluator_.language.namespaces[record.space].overloadedBy) return;
    const Within stay(*this, record.scope->kept || record.scope->active ? current() : scopeFor(record.scope));
    if (EntryRecord* const rival = rivalOf(record)) reportDuplicate(record, *rival);
}

EntryRecord* Scopes::rivalOf(EntryRecord& entry) {
    if (entry.adopted || entry.name == 0) return nullptr;
    const ScopeRecord& scope = *entry.scope;
    const int key = evaluator_.language.namespaces[entry.space].overloadedBy;
    // Newer overloads count too, because keys are not defined in order.
    EntryRecord* other = scope.kept ? newestIn(scope, entry.space, entry.name) : headOf(entry);
    for (std::size_t overloads = 0; other != nullptr && other->scope->depth >= scope.depth; other = other->shadowed) {
        if (other->scope != &scope) continue;
        if (key >= 0 && ++overloads > maxOverloads) refuseOverloads(evaluator_, entry);
        if (other != &entry && !other->adopted && (key < 0 || haveSameKey(entry, *other, key))) return other;
    }
    return nullptr;
}

bool Scopes::haveSameKey(EntryRecord& a, EntryRecord& b, int key) {
    const SortInfo& sort = *evaluator_.language.entryAttributes[key].sort;
    return !b.duplicate && b.attributes()[key] != pendingWord &&
           Comparison(evaluator_, Comparison::Variables::compare)
               .values(sort, a.attributes()[key], b.attributes()[key])
               .isTrue();
}

void Scopes::reportDuplicate(EntryRecord& entry, EntryRecord& other) {
    const bool inOrder = other.predeclared || other.span.begin < entry.span.begin;
    EntryRecord& later = inOrder ? entry : other;
    const EntryRecord& earlier = inOrder ? other : entry;
    entry.duplicate = later.duplicate = true;
    const std::string name = "'" + std::string(evaluator_.texts.text(entry.name)) + "'";
    if (earlier.predeclared && !predeclaring_)
        evaluator_.reporter.error(later.span, "duplicate-name", name + " is predeclared in this scope");
    else
        evaluator_.reporter.error(later.span, "duplicate-name", name + " is already declared in this scope",
                                  earlier.predeclared ? nowhere : earlier.span, "the earlier declaration is here");
}

void Scopes::endPredeclared() {
    for (EntryRecord* entry : predeclared_) entry->visibleFrom = 0;
    predeclared_.clear();
    predeclaring_ = false;
}

} // namespace agrt
