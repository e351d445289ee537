// Which of an alternative's scopes a name goes to.
#pragma once

#include "ag/model/production.hpp"

#include <set>

namespace ag::schedule {

/// In place of a namespace, for entries that go into a Scope value. No scope stops them, and any may be that value.
inline constexpr int remoteSpace = -2;

/// Its namespace, or remoteSpace.
int spaceOf(const Declaration& declaration);

/// The innermost of the production's scopes over the item, or absent.
int scopeOver(const Production& production, int item);
/// The innermost of them that takes the namespace, or absent.
int homeOf(const Production& production, int item, int space);
/// Whether a name that is declared at the item may go to the scope; for `absent`, to one outside the production.
bool mayGoTo(const Production& production, int item, int space, int scope);
/// The same, for any of these namespaces.
bool mayGoTo(const Production& production, int item, const std::set<int>& spaces, int scope);

/// Whether the scope is the home of any of them. It need not wait for remote names, which count from their place on.
bool fills(const Production& production, int item, const std::set<int>& spaces, int scope);

/// As what a name that is declared at the item outlives the production: as its namespace, as remoteSpace, or absent.
int escapesAs(const Production& production, int item, int space);
/// Whether a name of any of these namespaces does.
bool escapes(const Production& production, int item, const std::set<int>& spaces);

/// The rule that makes a computed declaration.
int declaringRule(const Production& production, int declaration);

} // namespace ag::schedule
