// For names that rules compute or pass on, and for entries that do not go to the innermost scope.
#pragma once

#include <agrt/primitives/frames.hpp>

namespace agrt::primitive {

/// Its name is interned, which the scanner may not have done.
inline Token nameOf(Check& c, NodeRef token) {
    return {tokenOf(token).span, static_cast<NameId>(textOfToken(c, token).bits)};
}

/// For an attribute, which outlives the frame that holds the token.
inline NodeRef keepToken(Check& c, NodeRef token) {
    return token.isError() || Scopes::isKept(token) ? token : c.scopes.keepToken(nameOf(c, token));
}

inline NodeRef nameAt(Check& c, Text name, NodeRef place) {
    if (name.isError() || place.isError()) return {};
    return c.scopes.keepToken({place.span(), static_cast<NameId>(name.bits)});
}

inline void restrictScope(Scope scope, std::uint32_t passes) { Scopes::restrict(scope, passes); }
inline void extendScopeByAll(Check& c, Scope scope, List<Scope> bases) { c.scopes.extend(scope, bases); }
inline Scope reopenScope(Check& c, Scope scope, Option<Scope> target) { return c.scopes.reopen(scope, target); }
inline Scope scopeNamed(Check& c, Text name) { return c.scopes.named(name); }

inline Entry declareFrom(Check& c, NodeRef token, Scope nearest, int space, std::uint32_t visibleFrom) {
    return c.scopes.declareFrom(nearest, space, nameOf(c, token), visibleFrom);
}
inline Entry declareRemote(Check& c, NodeRef token, Scope kept, int space, std::uint32_t visibleFrom) {
    return c.scopes.declareRemote(kept, space, nameOf(c, token), visibleFrom);
}
inline void revealEntry(Entry entry, std::uint32_t from) { recordOf(entry).visibleFrom = from; }

inline void runFirst(Check& c, NodeRef frame, int step) { c.agenda.runFirst(frameOf(frame), step); }
inline void defineFirst(Check& c, Entry entry, NodeRef frame, std::uint16_t declaration) {
    c.agenda.define(entry, frameOf(frame), declaration);
}
inline void defineOnDemand(Entry entry, NodeRef frame, std::uint16_t declaration) {
    Agenda::defineOnDemand(entry, frameOf(frame), declaration);
}

inline Option<Entry> previousOf(Check& c, Entry entry) {
    if (entry.isError() || recordOf(entry).name == 0) return {};
    const EntryRecord& record = recordOf(entry);
    c.scopes.noteRead(*record.scope, record.space, record.name);
    const EntryRecord* const previous =
        c.language.namespaces[record.space].redeclared ? previousDeclaration(record) : nullptr;
    return previous != nullptr ? Option<Entry>::some(entryFor(previous)) : Option<Entry>::none();
}

} // namespace agrt::primitive
