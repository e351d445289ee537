#pragma once

#include <agrt/messages/reporter.hpp>
#include <agrt/names/sharing.hpp>
#include <agrt/values/blocks.hpp>
#include <agrt/values/language.hpp>
#include <agrt/values/list.hpp>
#include <agrt/values/prefetch.hpp>
#include <agrt/values/records.hpp>

#include <array>
#include <functional>
#include <unordered_map>

namespace agrt {

/// The scopes and their entries. Each name heads a chain of its entries in the active scopes, innermost first, so a
/// look-up costs the same at any depth. A kept scope, which is searched from anywhere, has an index instead.
class Scopes {
public:
    /// For an entry that a later `reveal` makes visible.
    static constexpr std::uint32_t notYet = ~0U;
    /// For `declareFrom`: the entry is visible throughout the scope that takes it.
    static constexpr std::uint32_t hoisted = notYet - 1;

    Scopes(Situation& situation, NameTable& texts, Inference& inference, Reporter& reporter, DeferredWork& deferred,
           std::size_t maxBytes);

    /// Keeps the scopes of the start symbol, for `topLevel`.
    bool keepsTopLevel = false;
    /// Whether two offsets lie in different files of a project, between which there is no order.
    std::function<bool(std::uint32_t, std::uint32_t)> areApart;

    /// Set in a project that is checked again and again.
    Sharing* sharing = nullptr;
    /// A rule depends on what the scope has of that name or, for 0, of any.
    void noteRead(const ScopeRecord& scope, int space, NameId name) const {
        if (sharing != nullptr && scope.isNamed) [[unlikely]]
            sharing->read(scope, space, name);
    }

    [[nodiscard]] Scope current() const { return scopeFor(current_); }
    [[nodiscard]] Scope root() const { return scopeFor(root_); }

    /// From now on, every look-up goes the long way, on which the observer hears of it.
    void observe();

    /// Enters a new scope inside the current one.
    Scope open(std::uint32_t begin, bool kept = false);
    void enter(Scope scope) {
        if (&recordOf(scope) != current_) switchTo(&recordOf(scope));
    }
    void leave(Scope scope) { enter(parentOf(scope)); }
    /// Leaves the scope for good. A top-level one belongs to the start symbol.
    void close(Scope scope, bool topLevel = false);
    /// Leaves the scope, and its parent adopts its entries.
    void passOn(Scope scope);
    /// The same, for good.
    void closeOnward(Scope scope);

    // bases.cpp
    /// Gives a kept scope its base, or the error value if the base leads back to it.
    void extend(Scope scope, Option<Scope> base);
    /// The same with any number.
    void extend(Scope scope, List<Scope> bases);
    /// After its first.
    void addBase(ScopeRecord& scope, Scope base);
    /// Makes a kept scope stand for another, if there is one. Gives the scope that holds its entries.
    Scope reopen(Scope scope, Option<Scope> target);
    /// The one kept scope of that name.
    Scope named(Text name);
    /// The first that the program has declared in any of those, or null.
    [[nodiscard]] const EntryRecord* firstInNamedScopes() const;
    /// Offers the scope and its bases to `visit`, depth first and each once, until it gives true.
    /// `visit` must not start another such walk.
    template <class Visit>
    bool anyInLineage(const ScopeRecord& scope, const Visit& visit);

    /// The entries of these namespaces, a bit for each, go to a scope around this one.
    static void restrict(Scope scope, std::uint32_t passes);
    /// Declares in the nearest scope, from this one outwards, that takes the namespace.
    Entry declareFrom(Scope nearest, int space, const Token& name, std::uint32_t visibleFrom);
    /// Declares in a kept scope, which may be the error value.
    Entry declareRemote(Scope kept, int space, const Token& name, std::uint32_t visibleFrom);
    /// Takes entries out of their kept scopes, as if they had never been declared.
    void takeBack(std::span<EntryRecord* const> entries);
    /// A copy that lasts as long as the check.
    NodeRef keepToken(const Token& token);
    static bool isKept(NodeRef token) { return (token.words()[NodeRef::nameWord] & keptToken) != 0; }

    /// All its attributes are pending. A token without a name, which error recovery inserted, is never found.
    Entry declare(Scope scope, int space, Token name, std::uint32_t visibleFrom);
    /// Reports a clash, once the attribute that tells overloads apart is defined.
    void checkOverload(Entry entry, int key);
    /// The entry of its scope that it clashes with, if any. The scope is kept or active.
    EntryRecord* rivalOf(EntryRecord& entry);
    /// What is declared until `endPredeclared` is not the program's own, and outlives any top-level scope.
    void beginPredeclared() { predeclaring_ = true; }
    void endPredeclared();

    // For what comes from outside any source text.
    /// An empty scope that is not entered.
    Scope newDetached(bool kept);
    /// An entry that is in no scope yet. All its attributes are pending.
    EntryRecord& newPredeclared(int space, NameId name);
    /// Reports no clash. The scope is kept or active.
    void add(ScopeRecord& scope, EntryRecord& entry);
    /// The root and, with `keepsTopLevel`, the top-level scopes that have been closed.
    [[nodiscard]] const std::vector<ScopeRecord*>& topLevel() const { return topLevel_; }
    void keepAsTopLevel(Scope scope) { topLevel_.emplace_back(&recordOf(scope))->retained = true; }

    /// Whether an unknown name is taken to be one that a declaration lost to a syntax error.
    bool excuses(NameId name);
    void exchangeExcuses(std::vector<NameId>& others) { excused_.swap(others); }

    /// Starts to fetch what looking these names up will read.
    void prefetch(std::span<Lexeme* const> names) const;
    /// The head of a name's chain.
    [[nodiscard]] EntryRecord* innermost(int space, NameId name) const {
        const Heads& heads = heads_[space];
        return name < heads.count ? heads.byName[name] : nullptr;
    }
    /// False if a kept scope might hide an entry that heads its chain.
    [[nodiscard]] bool isInPlainView(const EntryRecord& entry, int space) const {
        return heads_[space].isPlain || entry.scope->depth > current_->plainAbove;
    }
    /// The head of a name's chain in a kept scope.
    [[nodiscard]] EntryRecord* newestIn(const ScopeRecord& kept, int space, NameId name) const {
        if ((signature(space, name) & ~kept.filter) != 0) return nullptr;
        if (kept.index != nullptr) return slotFor(kept, space, name);
        EntryRecord* entry = kept.first;
        // Its entries mostly lie in a row, and the walk would wait for each in turn.
        prefetchLines(entry, linesOfASmallScope);
        while (entry != nullptr && (entry->name != name || entry->space != space)) entry = entry->next;
        return kept.repeatsNames ? newestFrom(entry) : entry;
    }

private:
    /// A kept scope of up to this many entries is searched in order.
    static constexpr std::uint32_t maxUnindexed = 8;
    static constexpr std::size_t linesOfASmallScope = 6;
    /// Beside the name in a token's word.
    static constexpr Word keptToken = Word{1} << 32U;

    struct Heads {
        LargeVector<EntryRecord*> byName;
        std::uint32_t count = 0; ///< Quicker to read than the size.
        bool isPlain = true;     ///< No kept scope bears on this namespace.

        void grow(std::uint32_t names);
    };

    /// One bit, so that most searches of a small scope that lacks the name end at once.
    static Word signature(int space, NameId name) { return Word{1} << ((name + 23 * space) % 64); }
    static EntryRecord*& slotFor(const ScopeRecord& kept, int space, NameId name) {
        constexpr Word golden = 0x9e3779b97f4a7c15;
        const Word mask = (Word{1} << kept.indexBits) - 1;
        for (Word slot = (name * golden) >> (64 - kept.indexBits);; slot = (slot + 1) & mask) {
            EntryRecord*& entry = kept.index[slot];
            if (entry == nullptr || (entry->name == name && entry->space == space)) return entry;
        }
    }
    /// A step of `anyInLineage` from the first scope with several bases on. Gives null at the end.
    const ScopeRecord* nextAmongBases(const ScopeRecord& visited, bool hasForked);
    static EntryRecord* newestFrom(EntryRecord* oldest);
    EntryRecord*& headOf(const EntryRecord& entry);
    EntryRecord& newEntry(int space, NameId name, bool lasts);
    void addToKept(ScopeRecord& scope, EntryRecord& entry);
    void growIndex(ScopeRecord& scope);
    void finishDeclaring(ScopeRecord& scope, EntryRecord& entry);
    void checkClash(EntryRecord& entry);
    [[nodiscard]] bool leadsTo(Scope base, const ScopeRecord& scope);
    static ScopeRecord& takerOf(ScopeRecord& nearest, int space);
    bool haveSameKey(EntryRecord& a, EntryRecord& b, int key);
    void switchTo(ScopeRecord* target);
    void switchFar(ScopeRecord* target);
    void activate(ScopeRecord& scope);
    void deactivate(ScopeRecord& scope);
    [[nodiscard]] bool holdsMostNames(const ScopeRecord& scope) const;
    void returnToRoot();
    void mergeIntoParent(ScopeRecord& scope);
    /// Like mergeIntoParent, where the entries do not head the right chains yet.
    void moveIntoParent(ScopeRecord& record);
    void recycle(ScopeRecord& scope);
    [[gnu::cold]] void reportDuplicate(EntryRecord& entry, EntryRecord& other);

    Situation& situation_;
    NameTable& texts_;
    Inference& inference_;
    Reporter& reporter_;
    DeferredWork& deferred_;
    std::vector<Heads> heads_; ///< By namespace.
    ScopeRecord* current_ = nullptr;
    ScopeRecord* root_ = nullptr;
    EntryRecord* spareEntries_ = nullptr;
    ScopeRecord* spareScopes_ = nullptr;
    /// By its bits: an index that a scope has outgrown.
    std::array<EntryRecord**, 34> spareIndexes_{};
    std::vector<Word> blankAttributes_; ///< Of a new entry.
    bool predeclaring_ = false;
    std::vector<EntryRecord*> predeclared_;
    std::vector<ScopeRecord*> topLevel_;
    std::vector<ScopeRecord*> path_;
    std::vector<NameId> excused_; ///< 0 for one that is yet to be met.
    std::unordered_map<Word, Scope> named_;
    std::uint32_t walks_ = 0;
    std::vector<const ScopeRecord*> basesToVisit_;
    Arena storage_;
};

template <class Visit>
bool Scopes::anyInLineage(const ScopeRecord& scope, const Visit& visit) {
    bool hasForked = false;
    for (const ScopeRecord* each = &scope; each != nullptr;) {
        if (visit(*each)) return true;
        if (hasForked || !each->otherBases.isError())
            each = nextAmongBases(*each, std::exchange(hasForked, true));
        else
            each = each->base.isSome().isTrue() ? &recordOf(each->base.value()) : nullptr;
    }
    return false;
}

/// Makes a scope current for a while.
class Within {
public:
    Within(Scopes& scopes, Scope scope) : scopes_(scopes), before_(scopes.current()) { scopes.enter(scope); }
    Within(const Within&) = delete;
    ~Within() { scopes_.enter(before_); }

private:
    Scopes& scopes_;
    Scope before_;
};

} // namespace agrt
