#include "ag/schedule/facts.hpp"

#include "ag/primitives/table.hpp"
#include "ag/resolve/sort_algebra.hpp"
#include "ag/schedule/child_reads.hpp"
#include "ag/schedule/counted_calls.hpp"
#include "ag/schedule/first_steps.hpp"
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
    void add(std::set<int>& set, int member) { grew = set.insert(member).second || grew; }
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
    const auto reach = grammar::reachable(calls);
    facts.counted = functionsToCount(spec, reach);
    findChildReads(spec, reach, facts);
    for (std::size_t i = 0; i < count; ++i) {
        facts.functions[i] = own[i];
        for (const int callee : grammar::members(reach[i])) facts.functions[i].add(own[callee]);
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
        if (!keepsToItself(production, chain)) growth.add(facts.nonterminals[production.nonterminal].chains, chain);
    for (int i = 0; i < std::ssize(production.occurrences); ++i) {
        if (production.occurrences[i].nonterminal == absent) continue;
        NonterminalFacts& child = facts.nonterminals[production.occurrences[i].nonterminal];
        for (const int attribute : facts.attributesRead[&production - spec.productions.data()][i])
            if (spec.attributes[attribute].isChain()) growth.add(child.chains, attribute);
        if (!child.framed || child.chains.empty()) continue;
        // A frame takes all its chains from the one before it.
        for (const int mate : visitedWith(production, i))
            for (const int chain : facts.nonterminals[production.occurrences[mate].nonterminal].chains)
                growth.add(child.chains, chain);
    }
}

void shareInputs(const Production& production, Facts& facts, Growth& growth) {
    for (int i = 0; const Occurrence& child : production.occurrences) {
        if (child.nonterminal != absent)
            for (const int attribute : facts.nonterminals[child.nonterminal].inputs)
                if (findRule(production, Rule::Form::input, attribute, i) == absent)
                    growth.add(facts.nonterminals[production.nonterminal].inputs, attribute);
        ++i;
    }
}

/// What the alternative's own rules show.
void noteRules(const Spec& spec, const Production& production, Facts& facts) {
    NonterminalFacts& own = facts.nonterminals[production.nonterminal];
    own.computesNames = own.computesNames || std::ranges::any_of(production.scopes, &Scope::reopens);
    forEachTermOf(production, [&](const Term& term) {
        const Effects effects = ownEffects(facts, term);
        own.infers = own.infers || effects.infers;
        own.completes = own.completes || effects.completes;
        own.computesNames =
            own.computesNames ||
            (term.op == Op::declare && production.declarations[term.index].visible != Declaration::Visible::hoisted);
        if (term.op == Op::inherited && !spec.attributes[term.index].isChain()) own.inputs.insert(term.index);
        for (int i = 0; effects.generalizes && i < std::ssize(spec.attributes); ++i)
            if (const Attribute& input = spec.attributes[i]; input.root && holdsTypes(input.sort))
                (input.isChain() ? own.chains : own.inputs).insert(i);
    });
}

void findFamilies(const Spec& spec, Facts& facts) {
    grammar::Graph starts(spec.nonterminals.size());
    for (const Production& production : spec.productions)
        if (!production.items.empty() && production.items.front().form == Symbol::Form::nonterminal)
            starts[production.nonterminal].push_back(production.items.front().nonterminal);
    const std::vector<grammar::Set> reach = grammar::reachable(starts);
    for (int i = 0; i < std::ssize(starts); ++i) {
        int& family = facts.nonterminals[i].family;
        for (family = 0; family != i && !(reach[i][family] && reach[family][i]);) ++family;
    }
}

/// Whether a scope over the child has a base, or gets names from a child before it that is checked whole.
bool namesComeLate(const Facts& facts, const Production& production, const Occurrence& child) {
    const auto hasBase = [&](const Scope& scope) {
        return scope.base && scope.firstItem <= child.item && child.item < scope.endItem;
    };
    const auto isComputedBefore = [&](const Declaration& each) {
        return each.isComputed() && each.visible == Declaration::Visible::fromItem && each.fromItem <= child.item;
    };
    return std::ranges::any_of(production.scopes, hasBase) ||
           std::ranges::any_of(production.declarations, isComputedBefore) ||
           std::ranges::any_of(production.occurrences, [&](const Occurrence& other) {
               return other.nonterminal != absent && other.item < child.item &&
                      facts.nonterminals[other.nonterminal].leaks && !facts.nonterminals[other.nonterminal].framed;
           });
}

/// Notes what becomes of names that are declared at the item.
void passOutwards(const Production& production, int item, int space, bool isHoisted, NonterminalFacts& own,
                  Growth& growth) {
    const int outer = escapesAs(production, item, space);
    if (outer == absent) return;
    growth.add(own.leaked, outer);
    own.leaks = true;
    if (!isHoisted || !mayGoTo(production, item, space, absent)) return;
    growth.add(own.hoisted, outer);
    own.hoists = true;
}

void propagate(const Production& production, Facts& facts, Growth& growth) {
    NonterminalFacts& own = facts.nonterminals[production.nonterminal];
    // A left operand and the alternative that takes it are both in frames, or neither is.
    growth.set(facts.nonterminals[own.family].framed, own.framed);
    growth.set(own.framed, own.hoists || facts.nonterminals[own.family].framed);
    for (const Declaration& each : production.declarations)
        passOutwards(production, each.item, spaceOf(each), each.visible == Declaration::Visible::hoisted, own, growth);
    for (const Occurrence& occurrence : production.occurrences) {
        if (occurrence.nonterminal == absent) continue;
        NonterminalFacts& child = facts.nonterminals[occurrence.nonterminal];
        growth.set(own.infers, child.infers);
        growth.set(own.completes, child.completes);
        growth.set(own.computesNames, child.computesNames);
        for (const int space : std::set(child.leaked)) {
            passOutwards(production, occurrence.item, space, child.hoisted.contains(space), own, growth);
            // A hoisted name's type may be asked for early, and may mention any name declared before it.
            growth.set(child.framed, meetsHoistedNames(facts, production, occurrence.item, space) ||
                                         (own.framed && escapesAs(production, occurrence.item, space) != absent));
        }
    }
}

void findWhoAwaitsNames(const Spec& spec, Facts& facts) {
    for (NonterminalFacts& each : facts.nonterminals) each.awaitsNames = false;
    untilStable([&](Growth& growth) {
        for (const Production& production : spec.productions)
            for (const Occurrence& child : production.occurrences)
                if (child.nonterminal != absent && facts.nonterminals[child.nonterminal].framed)
                    growth.set(facts.nonterminals[child.nonterminal].awaitsNames,
                               facts.nonterminals[production.nonterminal].awaitsNames ||
                                   namesComeLate(facts, production, child));
    });
}

void noteFeatures(const Spec& spec, Facts& facts) {
    for (const Production& production : spec.productions) {
        for (const Scope& scope : production.scopes) {
            facts.hasRemoteNames |= scope.reopens;
            facts.hasIndirectScopes |= scope.reopens || !scope.spaces.empty();
        }
        facts.hasRemoteNames |= std::ranges::any_of(production.declarations, &Declaration::isRemote);
    }
    for (int i = 0; i < std::ssize(spec.types); ++i) {
        for (const Part& part : spec.types[i].parts) {
            if (!part.late) continue;
            facts.lateParts.insert(part.name);
            facts.typesWithLateParts.insert(i);
        }
    }
}

bool makesTypeVariables(const Spec& spec) {
    bool found = false;
    forEachTermOf(spec, [&](const Term& term) {
        found = found || (term.op == Op::builtin && infoOf(term.primitive).makesVariable);
    });
    return found;
}

void noteStart(const Spec& spec, Facts& facts) {
    for (const Production& production : spec.productions)
        facts.startIsTop &= std::ranges::count(production.occurrences, 0, &Occurrence::nonterminal) == 0;
    forEachTermOf(spec, [&](const Term& term) {
        if (term.op != Op::builtin || term.primitive != Primitive::loadLazily) return;
        facts.nonterminals.front().framed = true;
        facts.nonterminals.front().splitBecause = {"a file that is loaded lazily runs its rules on demand", term.where};
    });
}

} // namespace

Facts gatherFacts(const Spec& spec) {
    Facts facts;
    noteFeatures(spec, facts);
    gatherFunctions(spec, facts);
    facts.nonterminals.resize(spec.nonterminals.size());
    findFamilies(spec, facts);
    noteStart(spec, facts);
    for (const Production& production : spec.productions) noteRules(spec, production, facts);
    facts.hasTypeVariables = makesTypeVariables(spec);
    updateFacts(spec, facts);
    return facts;
}

void split(const Spec& spec, Facts& facts, int production, int occurrence) {
    const Occurrence& child = spec.productions[production].occurrences[occurrence];
    const Cause cause{"the rules of " + child.name + " cannot all run together", child.where};
    facts.nonterminals[child.nonterminal].framed = true;
    facts.nonterminals[child.nonterminal].splitBecause = cause;
    facts.splitsChild.try_emplace(production, cause);
}

void updateFacts(const Spec& spec, Facts& facts) {
    untilStable([&](Growth& growth) {
        // Facts mostly flow from later productions to earlier ones.
        for (auto each = spec.productions.rbegin(); each != spec.productions.rend(); ++each) {
            propagate(*each, facts, growth);
            shareChains(spec, *each, facts, growth);
            shareInputs(*each, facts, growth);
        }
    });
    if (findFirstSteps(spec, facts)) return updateFacts(spec, facts);
    findWhoAwaitsNames(spec, facts);
    facts.heldVariables = findHeldVariables(spec, facts);
}

bool Facts::readsFrame(const Term& term) const {
    const auto read = nonterminalsRead.find(&term);
    return read != nonterminalsRead.end() &&
           std::ranges::any_of(read->second, [&](int each) { return nonterminals[each].framed; });
}

Effects ownEffects(const Facts& facts, const Term& term) {
    switch (term.op) {
    case Op::call: return facts.functions[term.index];
    case Op::builtin:
        return {.infers = infoOf(term.primitive).infers,
                .generalizes = term.primitive == Primitive::generalize,
                .makesLists = holdsList(term.sort) || infoOf(term.primitive).makesLists,
                .grows = infoOf(term.primitive).grows,
                .findsEntries = term.primitive == Primitive::previousOf,
                .completes = term.primitive == Primitive::completeType};
    case Op::lookUp:
    case Op::tryLookUp:
        return {.seesNames = term.operands.size() == 1 || facts.hasRemoteNames,
                .makesLists = holdsList(term.sort),
                .findsEntries = true};
    case Op::hides: return {.seesNames = true, .findsEntries = true};
    case Op::part: return {.readsLatePart = facts.lateParts.contains(term.text)};
    case Op::typePattern:
        return {.readsLatePart = !term.operands.empty() && facts.typesWithLateParts.contains(term.index)};
    case Op::contribute:
        return {.makesLists = holdsList(term.operands[1].sort),
                .grows = holdsList(term.operands[1].sort),
                .contributes = true};
    case Op::collected: return {.readsCollected = true, .findsEntries = true};
    case Op::place:
        return {.makesLists = !sorts::holdsOccurrence(term.operands[0].sort) || !term.operands[0].sort.inner.empty()};
    case Op::list: return {.makesLists = !term.operands.empty()};
    case Op::collect: return {.makesLists = true};
    case Op::entries: return {.makesLists = true, .findsEntries = true};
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

std::vector<int> visitedWith(const Production& production, int occurrence) {
    const Occurrence& own = production.occurrences[occurrence];
    std::vector<int> together;
    for (int i = 0; const Occurrence& other : production.occurrences) {
        const bool joins = own.count == Occurrence::Count::many && other.count == own.count && other.item == own.item;
        if (other.nonterminal != absent && (joins || i == occurrence))
            together.push_back(i);
        else if (other.nonterminal != absent && i > occurrence)
            break;
        else if (other.nonterminal != absent)
            together.clear();
        ++i;
    }
    return together;
}

int findRule(const Production& production, Rule::Form form, int target, int occurrence) {
    const auto found = std::ranges::find_if(production.rules, [&](const Rule& rule) {
        return rule.form == form && rule.target == target && rule.occurrence == occurrence;
    });
    return found != production.rules.end() ? static_cast<int>(found - production.rules.begin()) : absent;
}

bool hasHoistedNames(const Facts& facts, const Production& production, int scope) {
    const auto hoistsToken = [&](const Declaration& each) {
        return each.visible == Declaration::Visible::hoisted && mayGoTo(production, each.item, spaceOf(each), scope);
    };
    const auto hoistsInChild = [&](const Occurrence& child) {
        return child.nonterminal != absent &&
               mayGoTo(production, child.item, facts.nonterminals[child.nonterminal].hoisted, scope);
    };
    return std::ranges::any_of(production.declarations, hoistsToken) ||
           std::ranges::any_of(production.occurrences, hoistsInChild);
}

bool meetsHoistedNames(const Facts& facts, const Production& production, int item, int space) {
    const int home = escapesAs(production, item, space) == remoteSpace ? absent : homeOf(production, item, space);
    for (int scope = scopeOver(production, item); scope >= home; --scope)
        if (mayGoTo(production, item, remoteSpace, scope) && hasHoistedNames(facts, production, scope)) return true;
    return false;
}

int tokenOccurrence(const Production& production, const Term& term) {
    if (term.op == Op::occurrence)
        return production.occurrences[term.index].nonterminal == absent ? term.index : absent;
    return term.sort.kind == Sort::Kind::token ? originOf(term, production.variables) : absent;
}

bool holdsList(const Sort& sort) {
    return sort.kind == Sort::Kind::option ? holdsList(sort.element()) : !sort.inner.empty();
}

bool holdsTypes(const Sort& sort) {
    return sort.kind == Sort::Kind::type || std::ranges::any_of(sort.inner, holdsTypes);
}

bool makesCountedCall(const Facts& facts, const Term& term) {
    return (term.op == Op::call && facts.counted[term.index]) ||
           std::ranges::any_of(term.operands, [&](const Term& inner) { return makesCountedCall(facts, inner); });
}

} // namespace ag::schedule
