#pragma once

// What a function or a nonterminal may do, through all that it calls or derives.

#include "ag/grammar/graph.hpp"
#include "ag/model/spec.hpp"
#include "ag/schedule/homes.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

#include <map>
#include <set>

namespace ag::schedule {

struct Effects {
    bool infers = false; ///< Its order among other unifications matters.
    bool generalizes = false;
    bool seesNames = false; ///< It depends on the current scope.
    bool makesLists = false;
    bool grows = false;
    bool contributes = false; ///< To a collected attribute.
    bool readsCollected = false;
    bool findsEntries = false; ///< In any scope.
    bool completes = false;
    bool readsLatePart = false;

    void add(const Effects& other) {
        infers = infers || other.infers;
        generalizes = generalizes || other.generalizes;
        seesNames = seesNames || other.seesNames;
        makesLists = makesLists || other.makesLists;
        grows = grows || other.grows;
        contributes = contributes || other.contributes;
        readsCollected = readsCollected || other.readsCollected;
        findsEntries = findsEntries || other.findsEntries;
        completes = completes || other.completes;
        readsLatePart = readsLatePart || other.readsLatePart;
    }
};

/// Why an alternative is deferred.
struct Cause {
    std::string text;
    Location where;
};

struct NonterminalFacts {
    int family = 0;     ///< The first of the nonterminals with which it is left-recursive, or else itself.
    bool leaks = false; ///< It adds entries to the scope around it.
    bool hoists = false;
    std::set<int> leaked;  ///< The namespaces of the entries that it leaks.
    std::set<int> hoisted; ///< Those of the ones among them that it hoists.
    bool infers = false;
    bool completes = false;
    bool computesNames = false; ///< A rule under it declares in order, or reopens a scope.
    /// It is parsed into a frame, which declares its names at once and computes each attribute when that is needed.
    /// That is so among hoisted names, and where it has been split.
    bool framed = false;
    std::optional<Cause> splitBecause;
    bool awaitsNames = false; ///< Its frame may be asked to run before a scope around it is ready.
    std::set<int> inputs;     ///< The inh attributes that it takes from its surroundings.
    std::set<int> chains;     ///< Those that it takes from its surroundings, or changes for them.
};

struct ChildRead {
    int occurrence;
    int attribute;
};

struct Facts {
    std::vector<Effects> functions;
    std::vector<bool> counted; ///< By function: a checker limits its calls.
    std::vector<NonterminalFacts> nonterminals;
    bool hasTypeVariables = false;
    bool startIsTop = true;         ///< The start symbol is no child, so each of its phrases is a whole file.
    bool hasRemoteNames = false;    ///< Entries are added to kept scopes from elsewhere.
    bool hasIndirectScopes = false; ///< The innermost scope may pass an entry on.
    std::set<std::string> lateParts;
    std::set<int> typesWithLateParts;
    /// The rules and the reopened scopes that run before all else; see first_steps.hpp.
    std::set<const Term*> firstTerms;
    agrt::Diagnostics problems;
    /// The equations of entries whose type variables a `generalize` could take for its own. True if the entry leaks
    /// out of the phrase that generalizes.
    std::map<const Term*, bool> heldVariables;

    // Through any variables, lists and functions.
    std::map<const Term*, std::vector<ChildRead>> childReads; ///< By a term of a production.
    std::vector<std::vector<std::set<int>>> attributesRead;   ///< By production and occurrence.
    std::map<const Term*, std::set<int>> nonterminalsRead;    ///< By a term that reads an attribute.

    std::map<int, Cause> splitsChild; ///< By production.

    /// Whether the term may read an attribute that has not been computed.
    [[nodiscard]] bool readsFrame(const Term& term) const;
};

Facts gatherFacts(const Spec& spec);
/// Has the child parsed into a frame, and its parent deferred. `updateFacts` finds what follows from that.
void split(const Spec& spec, Facts& facts, int production, int occurrence);
void updateFacts(const Spec& spec, Facts& facts);

/// Of this term alone, without its operands.
Effects ownEffects(const Facts& facts, const Term& term);
Effects effectsOf(const Facts& facts, const Term& term);

/// The chains that the production's rules or its children use.
std::set<int> chainsIn(const Spec& spec, const Facts& facts, const Production& production);
/// The children of one repetition are visited together, so that they keep their order. Any other is visited alone.
std::vector<int> visitedWith(const Production& production, int occurrence);
/// The index of the rule, or absent.
int findRule(const Production& production, Rule::Form form, int target, int occurrence = absent);

/// For `absent`, the scope around the production.
bool hasHoistedNames(const Facts& facts, const Production& production, int scope);
/// Whether a name that is declared at the item goes to a scope with hoisted names, or through one.
bool meetsHoistedNames(const Facts& facts, const Production& production, int item, int space);
/// The occurrence that a Token is, or comes from; or absent.
int tokenOccurrence(const Production& production, const Term& term);
bool holdsList(const Sort& sort);
bool holdsTypes(const Sort& sort);
bool makesCountedCall(const Facts& facts, const Term& term);

} // namespace ag::schedule
