#include "ag/schedule/facts.hpp"

#include "ag/grammar/graph.hpp"
#include "ag/schedule/counted_calls.hpp"
#include "ag/schedule/held_variables.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

using Op = Term::Op;

/// Sets flags, and remembers whether any was new.
struct Growth {
    bool grew = false;
    void set(bool& flag, bool value) {
        grew = grew || (value && !flag);
        flag = flag || value;
    }
};

template <class Pass>
void untilStable(const Pass& pass) {
    for (Growth growth{true}; growth.grew; pass(growth)) growth.grew = false;
}

void gatherFunctions(const Spec& spec, Facts& facts) {
    const std::size_t count = spec.functions.size();
    facts.functions.resize(count);
    std::vector<std::vector<int>> calls(count);
    std::vector<Effects> own;
    for (std::size_t i = 0; i < count; ++i) {
        own.push_back(effectsOf(facts, spec.functions[i].body.term));
        own.back().makesLists = own.back().makesLists || holdsList(spec.functions[i].result);
        forEachTerm(spec.functions[i].body.term, [&](const Term& term) {
            if (term.op == Op::call) calls[i].push_back(term.index);
        });
    }
    const auto reach = plan::reachable(calls);
    facts.counted = functionsToCount(spec, reach);
    for (std::size_t i = 0; i < count; ++i) {
        facts.functions[i] = own[i];
        for (const int callee : plan::members(reach[i])) facts.functions[i].add(own[callee]);
    }
}

/// Whether the production starts the chain afresh for its children and then puts back the value that came in.
bool keepsToItself(const Production& production, int chain) {
    const auto firstChild =
        std::ranges::find_if(production.occurrences, [](const Occurrence& each) { return each.nonterminal != absent; });
    const auto isIncoming = [&](const Term& term) { return term.op == Op::inherited && term.index == chain; };
    bool starts = false;
    bool restores = false;
    bool reads = false;
    for (const Rule& rule : production.rules) {
        starts = starts || (rule.form == Rule::Form::input && rule.target == chain &&
                            rule.occurrence == firstChild - production.occurrences.begin());
        if (rule.form == Rule::Form::output && rule.target == chain && isIncoming(rule.term))
            restores = true;
        else
            forEachTerm(rule.term, [&](const Term& term) { reads = reads || isIncoming(term); });
    }
    for (const Scope& scope : production.scopes)
        if (scope.base) forEachTerm(*scope.base, [&](const Term& term) { reads = reads || isIncoming(term); });
    return starts && restores && !reads;
}

void shareChains(const Spec& spec, const Production& production, Facts& facts, Growth& growth) {
    for (const int chain : chainsIn(spec, facts, production))
        if (!keepsToItself(production, chain) && facts.nonterminals[production.nonterminal].chains.insert(chain).second)
            growth.grew = true;
}

bool hasHoistedNames(const Facts& facts, const Production& production, int scope) {
    const auto inScope = [&](const Occurrence& occurrence) { return scopeOver(production, occurrence.item) == scope; };
    const auto hoistsToken = [&](const Declaration& declaration) {
        return declaration.visible == Declaration::Visible::hoisted &&
               inScope(production.occurrences[declaration.occurrence]);
    };
    const auto hoistsInChild = [&](const Occurrence& child) {
        return child.nonterminal != absent && facts.nonterminals[child.nonterminal].hoists && inScope(child);
    };
    return std::ranges::any_of(production.declarations, hoistsToken) ||
           std::ranges::any_of(production.occurrences, hoistsInChild);
}

void propagate(const Production& production, Facts& facts, Growth& growth) {
    NonterminalFacts& own = facts.nonterminals[production.nonterminal];
    growth.set(own.hoists, hasHoistedNames(facts, production, absent));
    growth.set(own.collected, own.hoists);
    for (const Declaration& declaration : production.declarations) {
        const int item = production.occurrences[declaration.occurrence].item;
        growth.set(own.leaks, escapes(production, item));
    }
    for (const Occurrence& occurrence : production.occurrences) {
        if (occurrence.nonterminal == absent) continue;
        NonterminalFacts& child = facts.nonterminals[occurrence.nonterminal];
        const int scope = scopeOver(production, occurrence.item);
        growth.set(own.leaks, child.leaks && escapes(production, occurrence.item));
        // A hoisted name's type may be asked for early, and may mention any name declared before it.
        growth.set(child.collected, child.leaks && (hasHoistedNames(facts, production, scope) ||
                                                    (own.collected && escapes(production, occurrence.item))));
    }
}

void gatherNonterminals(const Spec& spec, Facts& facts) {
    facts.nonterminals.resize(spec.nonterminals.size());
    untilStable([&](Growth& growth) {
        // Facts mostly flow from later productions to earlier ones.
        for (auto each = spec.productions.rbegin(); each != spec.productions.rend(); ++each) {
            propagate(*each, facts, growth);
            shareChains(spec, *each, facts, growth);
        }
    });
}

bool makesTypeVariables(const Spec& spec) {
    bool found = false;
    forEachTermOf(spec, [&](const Term& term) { found = found || (term.op == Op::builtin && term.text == "fresh"); });
    return found;
}

} // namespace

Facts gatherFacts(const Spec& spec) {
    Facts facts;
    gatherFunctions(spec, facts);
    gatherNonterminals(spec, facts);
    facts.hasTypeVariables = makesTypeVariables(spec);
    facts.heldVariables = findHeldVariables(spec, facts);
    return facts;
}

Effects ownEffects(const Facts& facts, const Term& term) {
    switch (term.op) {
    case Op::call: return facts.functions[term.index];
    case Op::builtin:
        return {.infers = term.text == "unify" || term.text == "generalize" || term.text == "instantiate",
                .generalizes = term.text == "generalize",
                .makesLists = holdsList(term.sort) || term.text == "generalize" || term.text == "instantiate"};
    case Op::lookUp:
    case Op::tryLookUp: return {.looksUp = true, .makesLists = holdsList(term.sort)};
    case Op::hides: return {.looksUp = true};
    case Op::list: return {.makesLists = !term.operands.empty()};
    case Op::collect:
    case Op::entries: return {.makesLists = true};
    default: return {};
    }
}

Effects effectsOf(const Facts& facts, const Term& term) {
    Effects all;
    forEachTerm(term, [&](const Term& inner) { all.add(ownEffects(facts, inner)); });
    return all;
}

std::set<int> chainsIn(const Spec& spec, const Facts& facts, const Production& production) {
    std::set<int> chains;
    const auto note = [&](int attribute) {
        if (spec.attributes[attribute].isChain()) chains.insert(attribute);
    };
    const auto noteRead = [&](const Term& term) {
        if (term.op == Op::inherited || term.op == Op::attribute) note(term.index);
    };
    for (const Rule& rule : production.rules) {
        if (rule.form == Rule::Form::output || rule.form == Rule::Form::input) note(rule.target);
        forEachTerm(rule.term, noteRead);
    }
    for (const Scope& scope : production.scopes)
        if (scope.base) forEachTerm(*scope.base, noteRead);
    for (const Occurrence& child : production.occurrences)
        if (child.nonterminal != absent) std::ranges::for_each(facts.nonterminals[child.nonterminal].chains, note);
    return chains;
}

int scopeOver(const Production& production, int item) {
    int innermost = absent;
    for (int i = 0; const Scope& scope : production.scopes) {
        if (scope.firstItem <= item && item < scope.endItem) innermost = i;
        ++i;
    }
    return innermost;
}

bool escapes(const Production& production, int item) {
    return std::ranges::all_of(production.scopes, [&](const Scope& scope) {
        return scope.onward || item < scope.firstItem || scope.endItem <= item;
    });
}

int tokenOccurrence(const Production& production, const Term& term) {
    if (term.op == Op::occurrence)
        return production.occurrences[term.index].nonterminal == absent ? term.index : absent;
    if (term.op != Op::variable || term.sort.kind != Sort::Kind::token) return absent;
    const auto binds = [&](const Term& pattern) {
        const Term& inner = pattern.op == Op::somePattern ? pattern.operands.front() : pattern;
        return inner.op == Op::bindPattern && inner.index == term.index;
    };
    int found = absent;
    for (const Rule& rule : production.rules) {
        forEachTerm(rule.term, [&](const Term& binder) {
            const auto& parts = binder.operands;
            if (binder.op == Op::is && binds(parts[1]) && parts[0].op == Op::occurrence) found = parts[0].index;
            for (std::size_t i = 0; binder.op == Op::forEach && i + 1 < parts.size(); i += 2)
                if (binds(parts[i]) && parts[i + 1].op == Op::occurrence) found = parts[i + 1].index;
        });
    }
    return found;
}

bool holdsList(const Sort& sort) {
    return sort.kind == Sort::Kind::list || (sort.kind == Sort::Kind::option && holdsList(sort.element()));
}

bool holdsTypes(const Sort& sort) {
    return sort.kind == Sort::Kind::type || (!sort.inner.empty() && holdsTypes(sort.element()));
}

bool makesCountedCall(const Facts& facts, const Term& term) {
    return (term.op == Op::call && facts.counted[term.index]) ||
           std::ranges::any_of(term.operands, [&](const Term& inner) { return makesCountedCall(facts, inner); });
}

} // namespace ag::schedule
