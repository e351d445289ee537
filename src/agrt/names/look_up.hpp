#pragma once

#include <agrt/inline.hpp>
#include <agrt/names/scopes.hpp>
#include <agrt/values/observer.hpp>

namespace agrt {

/// A name to look up, and where it is asked for.
struct Query {
    int space;
    NameId name; ///< For a written name, 0 if the scanner has not interned it.
    Span where;
    bool written = true; ///< The name stands at `where`, rather than being computed by a rule.
};

enum class Miss { reported, silent };

/// Finds the entries that names mean.
class LookUp {
public:
    LookUp(Situation& situation, NameTable& texts, Inference& inference, Reporter& reporter, DeferredWork& deferred,
           Scopes& scopes)
        : situation_(situation), texts_(texts), inference_(inference), reporter_(reporter), deferred_(deferred),
          scopes_(scopes) {}

    /// The observer is offered all that a name at this offset could mean.
    std::optional<std::uint32_t> choicesAt;
    /// The scope in which that name stands.
    const ScopeRecord* scopeOfChoices = nullptr;

    /// From the current scope outwards. A reported miss gives the error value.
    AGRT_INLINE Option<Entry> one(Query query, Miss miss) {
        const EntryRecord* entry = scopes_.innermost(query.space, query.name);
        if (entry != nullptr && entry->visibleFrom <= query.where.begin && !entry->duplicate &&
            scopes_.isInPlainView(*entry, query.space)) [[likely]]
            return Option<Entry>::some(entryFor(entry));
        // Passed in pieces, so that the usual path need not put the query together in memory.
        return oneOutwards(query.space, query.name, query.where, query.written, miss);
    }
    /// In a kept scope and its bases.
    AGRT_INLINE Option<Entry> oneOf(Scope scope, Query query, Miss miss) {
        if (scope.isError()) return {};
        const EntryRecord* entry = scopes_.newestIn(recordOf(scope), query.space, query.name);
        if (entry != nullptr && !entry->duplicate && !entry->isRemote && situation_.observer == nullptr) [[likely]]
            return Option<Entry>::some(entryFor(entry));
        if (miss == Miss::silent && entry == nullptr && query.name != 0 && situation_.observer == nullptr &&
            recordOf(scope).base.bits == noneWord && !recordOf(scope).isNamed)
            return Option<Entry>::none();
        return oneIn(recordOf(scope), query, miss);
    }
    List<Entry> overloads(Query query, Miss miss);
    List<Entry> overloadsOf(Scope scope, Query query, Miss miss);
    List<Entry> entries(Scope scope, int space);
    Option<Entry> hiddenBy(Entry entry);
    /// For a check that goes on with other files, as a fresh one would.
    void renewBudgets() {
        spellingBudget_ = maxSpellings;
        comparisons_ = 0;
    }

private:
    enum class Search { missed, found, unknowable };

    template <class Visit>
    Search searchKept(const ScopeRecord& scope, Query query, std::uint32_t position, const Visit& visit);
    template <class Visit>
    Search searchOutwards(const ScopeRecord& from, Query query, const Visit& visit);
    template <class Visit>
    Search search(const ScopeRecord* only, Query query, const Visit& visit);

    template <class Visit>
    void forEachScope(const ScopeRecord* only, const Visit& visit);

    [[nodiscard]] bool isDeclaredAgain(const EntryRecord& entry) const;
    Query interned(Query query);
    Option<Entry> oneOutwards(int space, NameId name, Span where, bool written, Miss miss);
    Option<Entry> oneIn(const ScopeRecord& scope, Query query, Miss miss);
    Option<Entry> findNearest(const ScopeRecord* only, Query query, Miss miss);
    List<Entry> findOverloads(const ScopeRecord* only, Query query, Miss miss);
    List<Entry> withoutHidden(List<Entry> candidates, Query query);
    Bool sameOverload(EntryRecord& a, EntryRecord& b, Span where);
    void offerChoices(const ScopeRecord* only, Query query);
    [[gnu::cold]] void reportUnknown(const ScopeRecord* only, Query query);

    Situation& situation_;
    NameTable& texts_;
    Inference& inference_;
    Reporter& reporter_;
    DeferredWork& deferred_;
    Scopes& scopes_;
    /// How many names may be compared for suggestions, so that many errors among many names stay quick.
    static constexpr std::size_t maxSpellings = 500'000;
    std::size_t spellingBudget_ = maxSpellings;
    std::size_t comparisons_ = 0; ///< Of overloads in different scopes.
};

} // namespace agrt
