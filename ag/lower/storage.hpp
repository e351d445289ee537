#pragma once

#include "ag/lower/context.hpp"

namespace ag::lower {

/// Where one occurrence is kept in its frame. Operands that are not set are not needed.
struct KeptOccurrence {
    Operand value;                  ///< What rules see: a node, or an option or a list of nodes.
    Operand node;                   ///< Room for the node itself.
    std::map<int, Operand> columns; ///< By attribute: its value in each repetition.
    std::set<int> attributes;       ///< All that are read.
    bool isRead = true;             ///< False if no rule needs its nodes, or anything in them.
};

/// Where one alternative keeps things.
struct Storage {
    FrameId frame;
    std::vector<KeptOccurrence> occurrences;
    std::vector<Operand> variables;
    std::vector<Operand> inputs; ///< By rule.
    /// By occurrence and attribute, for an input that differs for each item: the value around the one being parsed.
    std::map<std::pair<int, int>, Operand> outerInputs;
    std::vector<Operand> scopes;
    /// By a computed declaration whose entries are made before they are visible: the list of them.
    std::map<int, Operand> unrevealed;
    /// By a term that has a step of its own. For a lazy part, its promise; for a report, whether it is due.
    std::map<const Term*, Operand> postponed;

    // Only if it is deferred.
    std::vector<Operand> visibleFrom; ///< By declaration.
    // By the first occurrence of a visit.
    std::map<int, Operand> repetitions;             ///< All its children in order, if they are of several occurrences.
    std::map<int, Operand> lastFrames;              ///< The last of its children so far, if they hand chains on.
    std::map<std::pair<int, int>, Operand> carried; ///< By step and attribute: the inh or chain value that it gives.
    std::vector<int> runBy;                         ///< By step: which of the frame's own steps runs it.
    std::vector<Operand> stepNumbers;               ///< By step: the same, if other steps or frames can ask for it.
};

/// Adds the frames to the program, and gives each production's storage.
std::vector<Storage> layOutFrames(Context& context);

/// For `E.type` where E is repeated: the list that it walks and the term that it lists. Else both are null.
std::pair<const Term*, const Term*> asProjection(const Term& term);

} // namespace ag::lower
