#pragma once

// What a function or a nonterminal may do, through all that it calls or derives.

#include "ag/model/spec.hpp"

#include <map>
#include <set>

namespace ag::schedule {

struct Effects {
    bool infers = false; ///< Its order among other unifications matters.
    bool generalizes = false;
    bool looksUp = false;
    bool makesLists = false;

    void add(const Effects& other) {
        infers = infers || other.infers;
        generalizes = generalizes || other.generalizes;
        looksUp = looksUp || other.looksUp;
        makesLists = makesLists || other.makesLists;
    }
};

struct NonterminalFacts {
    bool leaks = false; ///< It adds entries to the scope around it.
    bool hoists = false;
    /// Its names are declared before anything in their scope runs, because that scope has hoisted names.
    bool collected = false;
    std::set<int> chains; ///< Those that it takes from its surroundings, or changes for them.
};

struct Facts {
    std::vector<Effects> functions;
    std::vector<bool> counted; ///< By function: a checker limits its calls.
    std::vector<NonterminalFacts> nonterminals;
    bool hasTypeVariables = false;
    /// The equations of entries whose type variables a `generalize` could take for its own. True if the entry leaks
    /// out of the phrase that generalizes.
    std::map<const Term*, bool> heldVariables;
};

Facts gatherFacts(const Spec& spec);

/// Of this term alone, without its operands.
Effects ownEffects(const Facts& facts, const Term& term);
Effects effectsOf(const Facts& facts, const Term& term);

/// The chains that the production's rules or its children use.
std::set<int> chainsIn(const Spec& spec, const Facts& facts, const Production& production);
/// The innermost of the production's scopes over the item, or absent.
int scopeOver(const Production& production, int item);
/// What is declared in the item outlives the production.
bool escapes(const Production& production, int item);
/// The token occurrence that a term stands for, itself or through a variable bound to it; or absent.
int tokenOccurrence(const Production& production, const Term& term);
bool holdsList(const Sort& sort);
bool holdsTypes(const Sort& sort);
bool makesCountedCall(const Facts& facts, const Term& term);

} // namespace ag::schedule
