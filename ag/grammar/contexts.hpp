#pragma once

#include "ag/grammar/routines.hpp"
#include "ag/grammar/walker.hpp"

#include <set>

namespace ag::grammar {

/// Copies routines so that their decisions know what can follow them. Callers share a copy unless they give different
/// answers to a *question*: can these tokens come next?
///
/// With `'print' List ';' | 'move' List ',' id ';'`, the question `;` gives each use of List its own routine.
class Contexts {
public:
    /// The draft has no copies yet, and must outlive this with its network.
    Contexts(const Draft& draft, const Network& network)
        : draft_(draft), network_(network), questions_(draft.plan.routines.size()) {}

    /// Asks whether the tokens can follow a node. Gives whether that is anything new.
    bool ask(int node, const Sentence& tokens);
    /// Gives nothing if it would take more than `maxCopies` routines.
    std::optional<Draft> makeCopies(std::size_t maxCopies);

private:
    /// What the rest of a routine makes of some tokens.
    struct Answer {
        bool readsAll = false;
        std::vector<Sentence> leftOver{}; ///< What it can leave to the routine's caller.
    };
    /// The questions to which the answer is yes.
    using Context = std::set<Sentence>;

    const Answer& answer(int node, const Sentence& tokens);
    Context contextOfCall(const Network::Node& call, const Context& outer);

    const Draft& draft_;
    const Network& network_;
    std::vector<std::set<Sentence>> questions_; ///< By routine.
    std::map<std::pair<int, Sentence>, Answer> answers_;
};

} // namespace ag::grammar
