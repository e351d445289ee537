#include <agrt/names/look_up.hpp>

#include <agrt/diagnostics/spelling.hpp>
#include <agrt/types/comparison.hpp>

#include <boost/container/small_vector.hpp>

namespace agrt {

namespace {

[[noreturn, gnu::noinline]] void refuseSearch(Situation& situation, Span name) {
    situation.progress = name;
    throw LimitExceeded{"looking this name up passes the limit of " + std::to_string(maxScopesSearched) +
                        " scopes that extend or enclose one another"};
}

[[noreturn, gnu::noinline]] void refuseComparison(Situation& situation, Span name) {
    situation.progress = name;
    throw LimitExceeded{"finding which overloads hide others passes the limit of " + std::to_string(baseComparisons) +
                        " comparisons, and " + std::to_string(comparisonsForEachByte) + " more for each byte"};
}

} // namespace

// A search offers entries to `visit`, nearest first, until it gives true.

template <class Visit>
LookUp::Search LookUp::searchKept(const ScopeRecord& scope, Query query, std::uint32_t position, const Visit& visit) {
    std::size_t searched = 0;
    Search result = Search::missed;
    scopes_.anyInLineage(scope, [&](const ScopeRecord& each) {
        if (++searched > maxScopesSearched) refuseSearch(situation_, query.where);
        scopes_.noteRead(each, query.space, query.name);
        // A base is complete, but for what is added to it from elsewhere.
        const bool isOwn = &each == &scope || (scope.reopens && searched == 2);
        for (EntryRecord* entry = scopes_.newestIn(each, query.space, query.name); entry; entry = entry->shadowed) {
            const std::uint32_t seenFrom = entry->isRemote ? query.where.begin : isOwn ? position : Scopes::notYet;
            const bool isVisible =
                entry->visibleFrom <= seenFrom || (entry->isRemote && scopes_.areApart(entry->span.begin, seenFrom));
            if (isVisible && visit(*entry)) return result = Search::found, true;
        }
        if (each.base.isError()) result = Search::unknowable;
        return each.base.isError();
    });
    return result;
}

/// Visits the scopes that a look-up searches, nearest first, until `visit` gives false.
template <class Visit>
void LookUp::forEachScope(const ScopeRecord* only, const Visit& visit) {
    for (const ScopeRecord* outer = only != nullptr ? only : &recordOf(scopes_.current()); outer != nullptr;
         outer = only != nullptr ? nullptr : outer->parent) {
        // Gathered first, because `visit` may search them.
        boost::container::small_vector<const ScopeRecord*, 8> lineage;
        scopes_.anyInLineage(*outer, [&](const ScopeRecord& each) { return lineage.push_back(&each), false; });
        for (const ScopeRecord* scope : lineage)
            if (!visit(*scope)) return;
    }
}

template <class Visit>
LookUp::Search LookUp::searchOutwards(const ScopeRecord& from, Query query, const Visit& visit) {
    const std::uint32_t position = query.where.begin;
    EntryRecord* entry = scopes_.innermost(query.space, query.name);
    std::size_t searched = 0;
    for (const ScopeRecord* kept = from.nearestKept;; kept = kept->parent->nearestKept) {
        for (; entry != nullptr && (kept == nullptr || entry->scope->depth > kept->depth); entry = entry->shadowed)
            if (entry->visibleFrom <= position && visit(*entry)) return Search::found;
        if (kept == nullptr) return Search::missed;
        if (++searched > maxScopesSearched) refuseSearch(situation_, query.where);
        if (kept->begin > position) continue;
        if (const Search result = searchKept(*kept, query, position, visit); result != Search::missed) return result;
    }
}

template <class Visit>
LookUp::Search LookUp::search(const ScopeRecord* only, Query query, const Visit& visit) {
    if (query.name == 0) return Search::unknowable;
    return only != nullptr ? searchKept(*only, query, Scopes::notYet, visit)
                           : searchOutwards(recordOf(scopes_.current()), query, visit);
}

inline Query LookUp::interned(Query query) {
    if (query.name == 0 && query.written && query.where.size() != 0)
        query.name = texts_.intern(situation_.source->text(query.where));
    return query;
}

[[gnu::flatten]] Option<Entry> LookUp::oneOutwards(int space, NameId name, Span where, bool written, Miss miss) {
    return findNearest(nullptr, {space, name, where, written}, miss);
}

[[gnu::flatten]] Option<Entry> LookUp::oneIn(const ScopeRecord& scope, Query query, Miss miss) {
    return findNearest(&scope, query, miss);
}

List<Entry> LookUp::overloads(Query query, Miss miss) { return findOverloads(nullptr, query, miss); }

List<Entry> LookUp::overloadsOf(Scope scope, Query query, Miss miss) {
    return scope.isError() ? List<Entry>{} : findOverloads(&recordOf(scope), query, miss);
}

inline Option<Entry> LookUp::findNearest(const ScopeRecord* only, Query query, Miss miss) {
    query = interned(query);
    if (situation_.observer != nullptr) offerChoices(only, query);
    const EntryRecord* found = nullptr;
    const Search result = search(only, query, [&](const EntryRecord& entry) {
        found = &entry;
        return true;
    });
    if (result == Search::missed && miss == Miss::silent) return Option<Entry>::none();
    if (result == Search::missed) reportUnknown(only, query);
    if (found == nullptr) return {};
    if (situation_.observer != nullptr && query.written) situation_.observer->resolve(query.where, entryFor(found));
    return found->duplicate ? Option<Entry>{} : Option<Entry>::some(entryFor(found));
}

Bool LookUp::sameOverload(EntryRecord& a, EntryRecord& b, Span where) {
    const int key = situation_.language.namespaces[a.space].overloadedBy;
    if (key < 0) return Bool::of(true);
    if (++comparisons_ > baseComparisons + comparisonsForEachByte * situation_.source->text().size())
        refuseComparison(situation_, where);
    const Words<1> here{std::bit_cast<Word>(where)};
    const Word first = deferred_.attribute(entryFor(&a), key, here);
    const Word second = deferred_.attribute(entryFor(&b), key, here);
    const SortInfo& sort = *situation_.language.entryAttributes[key].sort;
    return Comparison(inference_, Comparison::Variables::compare).values(sort, first, second);
}

[[gnu::flatten]] List<Entry> LookUp::findOverloads(const ScopeRecord* only, Query query, Miss miss) {
    query = interned(query);
    if (situation_.observer != nullptr) offerChoices(only, query);
    // Gathered first, because reading an attribute may compute it and so rearrange the chains.
    auto candidates = List<Entry>::empty();
    bool areAllVisible = situation_.observer == nullptr;
    const Search result = search(only, query, [&](EntryRecord& entry) {
        candidates.append(situation_.scratch) = entryFor(&entry);
        areAllVisible &= entry.scope == recordOf(candidates[0]).scope && !entry.adopted && !entry.duplicate;
        return false;
    });
    if (result == Search::unknowable) return {};
    if (candidates.size() == 0 && miss == Miss::reported) {
        reportUnknown(only, query);
        return {};
    }
    return areAllVisible ? candidates : withoutHidden(candidates, query);
}

[[gnu::noinline]] List<Entry> LookUp::withoutHidden(List<Entry> candidates, Query query) {
    auto visible = List<Entry>::empty();
    std::uint32_t rivals = 0; // The overloads of one scope do not hide one another, so they need not be compared.
    const EntryRecord* previous = nullptr;
    for (const Entry each : candidates) {
        EntryRecord* const candidate = &recordOf(each);
        if (previous == nullptr || previous->scope != candidate->scope || previous->adopted || candidate->adopted)
            rivals = visible.size();
        previous = candidate;
        const auto hides = [&](Entry nearer) {
            EntryRecord& other = recordOf(nearer);
            return (other.scope != candidate->scope || other.adopted || candidate->adopted) &&
                   sameOverload(other, *candidate, query.where).isTrue();
        };
        if (std::any_of(visible.begin(), visible.begin() + rivals, hides)) continue;
        if (candidate->duplicate) return {};
        visible.append(situation_.scratch) = entryFor(candidate);
        if (situation_.observer != nullptr && query.written)
            situation_.observer->resolve(query.where, entryFor(candidate));
    }
    return visible;
}

bool LookUp::isDeclaredAgain(const EntryRecord& entry) const {
    if (!situation_.language.namespaces[entry.space].redeclared || entry.adopted) return false;
    const EntryRecord* newest = scopes_.newestIn(*entry.scope, entry.space, entry.name);
    while (newest->adopted) newest = newest->shadowed;
    return newest != &entry;
}

List<Entry> LookUp::entries(Scope scope, int space) {
    if (scope.isError()) return {};
    scopes_.noteRead(recordOf(scope), space, 0);
    auto list = List<Entry>::empty();
    for (const EntryRecord* entry = recordOf(scope).first; entry != nullptr; entry = entry->next) {
        if (entry->space != space || isDeclaredAgain(*entry)) continue;
        if (entry->duplicate) return {};
        list.append(situation_.scratch) = entryFor(entry);
    }
    return list;
}

Option<Entry> LookUp::hiddenBy(Entry entry) {
    if (entry.isError() || recordOf(entry).duplicate || recordOf(entry).name == 0) return {};
    EntryRecord& record = recordOf(entry);
    const Scope before = scopes_.current();
    // Leaving the current scopes costs as much as they hold, and a kept or an empty scope need not be entered.
    const ScopeRecord* needed = record.scope;
    while (!needed->active && (needed->kept || needed->first == nullptr)) needed = needed->parent;
    const Query query{record.space, record.name, record.span};
    // Comparing may rearrange the chains, so it waits for the search. Growing batches keep that search short.
    for (std::size_t batch = 1;; batch *= 8) {
        boost::container::small_vector<EntryRecord*, 8> candidates;
        if (!needed->active) scopes_.enter(scopeFor(needed));
        const Search result = searchOutwards(*record.scope, query, [&](EntryRecord& other) {
            const bool isInner = !other.scope->kept && other.scope->depth > needed->depth;
            const bool isSibling = other.scope == record.scope && !other.adopted;
            if (&other != &record && !isInner && !isSibling) candidates.push_back(&other);
            return candidates.size() == batch;
        });
        scopes_.enter(before);
        for (EntryRecord* other : candidates)
            if (sameOverload(record, *other, record.span).isTrue()) return Option<Entry>::some(entryFor(other));
        if (result != Search::found) return result == Search::unknowable ? Option<Entry>{} : Option<Entry>::none();
    }
}

[[gnu::noinline]] void LookUp::offerChoices(const ScopeRecord* only, Query query) {
    if (!query.written || choicesAt != query.where.begin) return;
    scopeOfChoices = &recordOf(scopes_.current());
    forEachScope(only, [&](const ScopeRecord& scope) {
        for (const EntryRecord* entry = scope.first; entry != nullptr; entry = entry->next) {
            if (entry->space != query.space) continue;
            search(only, {query.space, entry->name, query.where}, [&](const EntryRecord& nearest) {
                if (&nearest == entry) situation_.observer->offer(entryFor(entry));
                return true;
            });
        }
        return true;
    });
}

[[gnu::noinline]] void LookUp::reportUnknown(const ScopeRecord* only, Query query) {
    if (reporter_.isMuted()) return;
    if (scopes_.excuses(query.name)) return;
    const std::string_view name = texts_.text(query.name);
    Spelling spelling(name);
    const auto spend = [&] { return spellingBudget_ != 0 && --spellingBudget_ != 0; };
    forEachScope(only, [&](const ScopeRecord& scope) {
        scopes_.noteRead(scope, query.space, 0);
        for (const EntryRecord* entry = scope.first; entry != nullptr && spend(); entry = entry->next)
            if (entry->space == query.space && entry->name != query.name && entry->name != 0 &&
                (scope.kept || entry->visibleFrom <= query.where.begin))
                spelling.consider(texts_.text(entry->name));
        return spend();
    });
    const std::string description(situation_.language.namespaces[query.space].description);
    reporter_.error(spelling.suggestIn(
        {{situation_.source, query.where}, "unknown-name", "unknown " + description + " '" + std::string(name) + "'"}));
}

} // namespace agrt
