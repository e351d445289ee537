#pragma once

#include <agrt/primitives/texts.hpp>

namespace agrt::primitive {

inline Scope openScope(Check& c, std::uint32_t begin) { return c.scopes.open(begin); }
inline Scope openKeptScope(Check& c, std::uint32_t begin) { return c.scopes.open(begin, true); }
inline void extendScope(Check& c, Scope scope, Option<Scope> base) { c.scopes.extend(scope, base); }
inline void enterScope(Check& c, Scope scope) { c.scopes.enter(scope); }
inline void leaveScope(Check& c, Scope scope) { c.scopes.leave(scope); }
inline void passOnScope(Check& c, Scope scope) { c.scopes.passOn(scope); }
inline void closeScope(Check& c, Scope scope) { c.scopes.close(scope); }
inline void closeOnwardScope(Check& c, Scope scope) { c.scopes.closeOnward(scope); }
inline Scope currentScope(Check& c) { return c.scopes.current(); }
inline Scope parentScope(Scope scope) { return parentOf(scope); }
inline Word beginOfScope(Scope scope) { return recordOf(scope).begin; }

inline Entry entryOf(NodeRef token) { return {token.words()[NodeRef::entryWord]}; }

inline void declare(Check& c, NodeRef token, Scope scope, int space, std::uint32_t visibleFrom) {
    const auto name = static_cast<NameId>(token.words()[NodeRef::nameWord] = textOfToken(c, token).bits);
    token.words()[NodeRef::entryWord] = c.scopes.declare(scope, space, {token.span(), name}, visibleFrom).bits;
}

inline Entry predeclare(Check& c, int space, const char* name) {
    return c.scopes.declare(c.scopes.root(), space, {{}, c.texts.intern(name)}, 0);
}
inline void reveal(NodeRef token, std::uint32_t from) { recordOf(entryOf(token)).visibleFrom = from; }

AGRT_INLINE inline Any attributeOf(Check& c, Here here, Entry entry, int attribute) {
    return c.agenda.attribute(entry, attribute, here);
}

inline void defineAttribute(Entry entry, int attribute, Any value) {
    if (!entry.isError()) recordOf(entry).attributes()[attribute] = value.bits;
}
inline void leaveUndefined(Check& c, NodeRef token, int attribute) {
    c.reporter.leaveUndefined(entryOf(token), attribute, "a list beside these names is too short");
}
inline void holdVariables(Check& c, Entry entry, int attribute, Bool leaks) {
    c.inference.holdIn(entry, attribute, leaks.isTrue());
}
inline void checkOverload(Check& c, Entry entry, int key) { c.scopes.checkOverload(entry, key); }

inline Query queryFor(NodeRef node, int space) {
    const Token token = tokenOf(node);
    return {space, token.name, token.span};
}

inline Query queryFor(Here here, Text name, int space) {
    return {space, static_cast<NameId>(name.bits), here.span(), false};
}

AGRT_INLINE inline Option<Entry> lookUp(Check& c, NodeRef name, int space, Word miss) {
    return c.find.one(queryFor(name, space), Miss(miss));
}
AGRT_INLINE inline Option<Entry> lookUpText(Check& c, Here here, Text name, int space, Word miss) {
    return c.find.one(queryFor(here, name, space), Miss(miss));
}
AGRT_INLINE inline Option<Entry> lookUpIn(Check& c, NodeRef name, Scope scope, int space, Word miss) {
    return c.find.oneOf(scope, queryFor(name, space), Miss(miss));
}
AGRT_INLINE inline Option<Entry> lookUpTextIn(Check& c, Here here, Text name, Scope scope, int space, Word miss) {
    return c.find.oneOf(scope, queryFor(here, name, space), Miss(miss));
}

inline List<Entry> overloads(Check& c, NodeRef name, int space, Word miss) {
    return c.find.overloads(queryFor(name, space), Miss(miss));
}
inline List<Entry> overloadsOfText(Check& c, Here here, Text name, int space, Word miss) {
    return c.find.overloads(queryFor(here, name, space), Miss(miss));
}
inline List<Entry> overloadsIn(Check& c, NodeRef name, Scope scope, int space, Word miss) {
    return c.find.overloadsOf(scope, queryFor(name, space), Miss(miss));
}
inline List<Entry> overloadsOfTextIn(Check& c, Here here, Text name, Scope scope, int space, Word miss) {
    return c.find.overloadsOf(scope, queryFor(here, name, space), Miss(miss));
}

inline List<Entry> entriesOf(Check& c, Scope scope, int space) { return c.find.entries(scope, space); }
inline Option<Entry> hiddenBy(Check& c, Entry entry) { return c.find.hiddenBy(entry); }

} // namespace agrt::primitive
