#pragma once

#include <agrt/values/list.hpp>

namespace agrt {

struct Deferred;
struct ScopeRecord;

/// What an Entry points to. One Word for each of the language's entry attributes follows it.
struct EntryRecord {
    Deferred* frame; ///< Computes its pending attributes, if it was declared in a deferred alternative.
    Span span;
    ScopeRecord* scope;
    EntryRecord* shadowed; ///< The next entry of the same name that a look-up would try.
    // A look-up reads from here on.
    EntryRecord* next; ///< In its scope, in order of declaration.
    NameId name;
    std::uint32_t visibleFrom; ///< An offset, so that deferred text sees what it would have seen in order.
    std::uint16_t space;
    std::uint16_t declaration; ///< Which of its frame's it is.
    bool duplicate;
    bool adopted;     ///< It came from a `scope onward`, so it clashes with nothing in its present scope.
    bool predeclared; ///< The program's own text did not declare it.
    bool isRemote; ///< It was declared into a kept scope from elsewhere, so even `of` finds it only from its place on.

    Word* attributes() { return reinterpret_cast<Word*>(this + 1); }
};

/// What a Scope points to.
struct ScopeRecord {
    ScopeRecord* parent;
    ScopeRecord* nearestKept; ///< Itself or an ancestor, if any.
    EntryRecord* last;
    Option<Scope> base; ///< The first.
    List<Scope> otherBases;
    ScopeRecord* outerUnlike;       ///< If names pass through it: the nearest scope around it that passes others on.
    std::uint32_t passes;           ///< A bit for each namespace whose entries go to a scope around it.
    mutable std::uint32_t lastWalk; ///< Marks it as searched, where several bases may lead to it.
    std::uint32_t depth;
    /// An entry that is no deeper than this may be hidden by a kept scope. With an observer, all count as such.
    std::uint32_t plainAbove;
    std::uint32_t begin;
    std::uint32_t size; ///< How many entries it has been given.
    // A look-up in a kept scope reads from here on.
    EntryRecord* first;
    EntryRecord** index; ///< Of a large kept scope: the newest entry of each name, by open addressing.
    Word filter;         ///< Of a kept scope: the union of its entries' signatures.
    std::uint8_t indexBits;
    bool kept;         ///< It is a value, so its entries are found through it and not by name alone.
    bool repeatsNames; ///< Noted only if it is kept.
    bool retained;     ///< Something that outlives it may point to it.
    bool extended;     ///< It is the base of some scope.
    bool active;       ///< It is the current scope or encloses it.
    bool reopens;      ///< It only stands for its base, which gets its entries.
    bool isNamed;      ///< It is one of `scopeNamed`, which all the files of a project share.
};

/// The declaration before this one in its scope, if its namespace allows that; or null.
inline EntryRecord* previousDeclaration(const EntryRecord& entry) {
    if (entry.adopted || entry.name == 0) return nullptr;
    for (EntryRecord* other = entry.shadowed; other != nullptr && other->scope == entry.scope; other = other->shadowed)
        if (!other->adopted) return other;
    return nullptr;
}

inline EntryRecord& recordOf(Entry entry) { return *addressIn<EntryRecord>(entry.bits); }
inline ScopeRecord& recordOf(Scope scope) { return *addressIn<ScopeRecord>(scope.bits); }
inline Entry entryFor(const EntryRecord* record) { return {wordFor(record)}; }
inline Scope scopeFor(const ScopeRecord* record) { return {wordFor(record)}; }
inline Scope parentOf(Scope scope) { return scopeFor(recordOf(scope).parent); }

} // namespace agrt
