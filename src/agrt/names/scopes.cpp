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

Scopes::Scopes(Evaluator& evaluator) : evaluator_(evaluator), heads_(evaluator.language.namespaces.size()) {
    root_ = current_ = storage_.make<ScopeRecord>();
    root_->base = Option<Scope>::none();
    root_->active = root_->retained = true;
    topLevel_.push_back(root_);
}

Scope Scopes::open(std::uint32_t begin, bool kept) {
    ScopeRecord* scope = spareScopes_;
    if (scope != nullptr)
        spareScopes_ = scope->parent;
    else
        scope = storage_.make<ScopeRecord>();
    scope->parent = current_;
    scope->nearestKept = kept ? scope : current_->nearestKept;
    scope->first = scope->last = nullptr;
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
    if (record.active) switchTo(record.parent);
    recycle(record);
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

inline EntryRecord& Scopes::newEntry(int space, NameId name) {
    const std::size_t attributes = evaluator_.language.entryAttributes.size();
    EntryRecord* entry = spareEntries_;
    if (entry != nullptr)
        spareEntries_ = entry->next;
    else
        entry = new (storage_.allocate(sizeof(EntryRecord) + attributes * sizeof(Word))) EntryRecord;
    entry->definition = nullptr;
    entry->name = name;
    entry->space = static_cast<std::uint16_t>(space);
    entry->duplicate = name == 0;
    entry->adopted = false;
    entry->predeclared = predeclaring_;
    std::fill_n(entry->attributes(), attributes, pendingWord);
    return *entry;
}

Entry Scopes::declare(Scope scope, int space, const Token& name, std::uint32_t visibleFrom) {
    EntryRecord& entry = newEntry(space, name.name);
    entry.span = name.span;
    entry.visibleFrom = visibleFrom;
    ScopeRecord& record = recordOf(scope);
    ScopeRecord* const before = current_;
    if (!record.active) switchTo(&record);
    add(record, entry);
    if (name.name == 0) {
        evaluator_.find.excuseOneName();
    } else if (evaluator_.language.namespaces[space].overloadedBy < 0) {
        EntryRecord* other = entry.shadowed;
        while (other != nullptr && other->scope == &record && other->adopted) other = other->shadowed;
        if (other != nullptr && other->scope == &record) reportDuplicate(entry, *other);
    }
    enter(scopeFor(before));
    if (predeclaring_) predeclared_.push_back(&entry);
    if (evaluator_.observer != nullptr) evaluator_.observer->declare(entryFor(&entry));
    return entryFor(&entry);
}

Scope Scopes::newDetached(bool kept) {
    const Scope scope = open(0, kept);
    leave(scope);
    return scope;
}

EntryRecord& Scopes::newPredeclared(int space, NameId name) {
    EntryRecord& entry = newEntry(space, name) = {};
    entry.name = name;
    entry.space = static_cast<std::uint16_t>(space);
    entry.predeclared = true;
    return entry;
}

inline EntryRecord*& Scopes::headOf(const EntryRecord& entry) {
    Heads& heads = heads_[entry.space];
    if (entry.name >= heads.count) [[unlikely]] {
        heads.count = evaluator_.texts.size();
        heads.byName.resize(heads.count);
    }
    return heads.byName[entry.name];
}

void Scopes::add(ScopeRecord& scope, EntryRecord& entry) {
    entry.scope = &scope;
    entry.next = nullptr;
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
    entry.shadowed = newestIn(scope, entry.space, entry.name);
    if (entry.shadowed != nullptr) scope.repeatsNames = true;
    scope.filter |= signature(entry.space, entry.name);
    if (scope.size++ >= largestUnindexed && std::has_single_bit(scope.size - 1)) {
        const std::size_t slots = 2 * std::size_t{std::bit_ceil(scope.size)};
        scope.index = static_cast<EntryRecord**>(storage_.allocate(slots * sizeof(void*)));
        std::fill_n(scope.index, slots, nullptr);
        for (EntryRecord* old = scope.first; old != nullptr; old = old->next)
            slotFor(scope, old->space, old->name) = old;
    }
    if (scope.index != nullptr) slotFor(scope, entry.space, entry.name) = &entry;
}

EntryRecord*& Scopes::slotFor(const ScopeRecord& kept, int space, NameId name) {
    constexpr Word golden = 0x9e3779b97f4a7c15;
    const auto bits = static_cast<unsigned>(std::bit_width(kept.size - 1) + 1);
    const Word mask = (Word{1} << bits) - 1;
    for (Word slot = (name * golden) >> (64 - bits);; slot = (slot + 1) & mask) {
        EntryRecord*& entry = kept.index[slot];
        if (entry == nullptr || (entry->name == name && entry->space == space)) return entry;
    }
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
    const ScopeRecord& scope = *record.scope;
    if (key != evaluator_.language.namespaces[record.space].overloadedBy) return;
    const SortInfo& sort = *evaluator_.language.entryAttributes[key].sort;
    const Scope before = current();
    if (!scope.kept && !scope.active) switchTo(record.scope);
    EntryRecord* other = scope.kept ? newestIn(scope, record.space, record.name) : headOf(record);
    std::size_t overloads = 0;
    for (; record.name != 0 && other != nullptr && other->scope->depth >= scope.depth; other = other->shadowed) {
        if (other->scope == &scope && ++overloads > maxOverloads) refuseOverloads(evaluator_, record);
        const Word otherKey = other->attributes()[key];
        if (other == &record || other->scope != &scope || other->adopted || otherKey == pendingWord) continue;
        Comparison comparison(evaluator_, Comparison::Variables::compare);
        if (other->duplicate || !comparison.values(sort, record.attributes()[key], otherKey).isTrue()) continue;
        reportDuplicate(record, *other);
        break;
    }
    enter(before);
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
