// The part of Scopes for entries that do not go to the innermost scope, and for names that travel.

#include <agrt/names/scopes.hpp>

namespace agrt {

void Scopes::restrict(Scope scope, std::uint32_t passes) {
    ScopeRecord& record = recordOf(scope);
    record.passes = passes;
    record.outerUnlike = record.parent->passes == passes ? record.parent->outerUnlike : record.parent;
}

ScopeRecord& Scopes::takerOf(ScopeRecord& nearest, int space) {
    ScopeRecord* scope = &nearest;
    while (scope->passes != 0 && (scope->passes >> space & 1U) != 0) scope = scope->outerUnlike;
    return *scope;
}

Entry Scopes::declareFrom(Scope nearest, int space, const Token& name, std::uint32_t visibleFrom) {
    const ScopeRecord& taker = takerOf(recordOf(nearest), space);
    if (taker.reopens) return declareRemote(taker.base.value(), space, name, visibleFrom);
    return declare(scopeFor(&taker), space, name, visibleFrom == hoisted ? taker.begin : visibleFrom);
}

Entry Scopes::declareRemote(Scope kept, int space, const Token& name, std::uint32_t visibleFrom) {
    if (kept.isError()) {
        reporter_.expectError(name.span, "the scope for this name has no value");
        excused_.push_back(name.name);
        kept = newDetached(true);
    }
    const Entry entry = declare(kept, space, name, visibleFrom == hoisted ? 0 : visibleFrom);
    recordOf(entry).isRemote = true;
    hasRemoteEntries = true;
    return entry;
}

NodeRef Scopes::keepToken(const Token& token) {
    return *new (storage_.allocate(2 * sizeof(Word))) Words<2>{std::bit_cast<Word>(token.span), token.name | keptToken};
}

} // namespace agrt
