#pragma once

#include "ag/grammar/plan.hpp"
#include "ag/lower/program.hpp"
#include "ag/schedule/schedule.hpp"

namespace ag::lower {

/// The words of nodes. An attribute has the same word in every nonterminal that has it, so a function can read it from
/// any node. Attributes that never meet share a word, so a node is hardly larger than its own.
struct NodeLayout {
    MemberId span;
    MemberId tokenEntry;
    /// In what the routine of a nonterminal with frames gives back: the node in the frame.
    MemberId frame;
    /// In a frame that takes chains: the one before it in the same repetition.
    MemberId previous;

    std::vector<MemberId> outputs;  ///< By attribute: a syn attribute, or the chain that goes out.
    std::vector<MemberId> chainsIn; ///< By attribute.

    // By nonterminal.
    std::vector<int> words;
    std::vector<std::vector<int>> keptChainsIn; ///< The chains whose first value its rules read from the node.

    /// The productions whose one symbol is parsed right into their own node, so that its attributes need no copying.
    std::set<int> sharedWithChild;
};

NodeLayout layOutNodes(const Spec& spec, const schedule::Schedule& schedule, const grammar::Plan& plan,
                       Numbered<Member>& members);

} // namespace ag::lower
