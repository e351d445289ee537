#include "ag/schedule/homes.hpp"

#include "ag/sorts/terms.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

bool covers(const Scope& scope, int item) { return scope.firstItem <= item && item < scope.endItem; }

bool takes(const Scope& scope, int space) {
    return space != remoteSpace && (scope.spaces.empty() || std::ranges::count(scope.spaces, space) != 0);
}

} // namespace

int spaceOf(const Declaration& declaration) { return declaration.isRemote ? remoteSpace : declaration.space; }

int scopeOver(const Production& production, int item) {
    int scope = static_cast<int>(production.scopes.size()) - 1;
    while (scope != absent && !covers(production.scopes[scope], item)) --scope;
    return scope;
}

int homeOf(const Production& production, int item, int space) {
    int scope = scopeOver(production, item);
    while (scope != absent && !(covers(production.scopes[scope], item) && takes(production.scopes[scope], space)))
        --scope;
    return scope;
}

bool mayGoTo(const Production& production, int item, int space, int scope) {
    const int home = homeOf(production, item, space);
    if (space != remoteSpace && (home == absent || !production.scopes[home].reopens)) return scope == home;
    return scope == absent || covers(production.scopes[scope], item);
}

bool mayGoTo(const Production& production, int item, const std::set<int>& spaces, int scope) {
    return std::ranges::any_of(spaces, [&](int space) { return mayGoTo(production, item, space, scope); });
}

bool fills(const Production& production, int item, const std::set<int>& spaces, int scope) {
    return std::ranges::any_of(spaces, [&](int space) { return homeOf(production, item, space) == scope; });
}

int escapesAs(const Production& production, int item, int space) {
    for (auto scope = production.scopes.rbegin(); scope != production.scopes.rend(); ++scope)
        if (covers(*scope, item) && takes(*scope, space) && !scope->onward)
            return scope->reopens ? remoteSpace : absent;
    return space;
}

bool escapes(const Production& production, int item, const std::set<int>& spaces) {
    return std::ranges::any_of(spaces, [&](int space) { return escapesAs(production, item, space) != absent; });
}

int declaringRule(const Production& production, int declaration) {
    const auto declares = [&](const Term& term) { return term.op == Term::Op::declare && term.index == declaration; };
    const auto found =
        std::ranges::find_if(production.rules, [&](const Rule& rule) { return terms::anyTerm(rule.term, declares); });
    return static_cast<int>(found - production.rules.begin());
}

} // namespace ag::schedule
