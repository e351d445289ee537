#pragma once

#include <agrt/api/language.hpp>
#include <agrt/eval/list.hpp>
#include <agrt/eval/observer.hpp>

namespace agrt {

struct Routine;

struct Deferred;

/// The steps of a deferred production, in an order in which each follows those that it needs.
struct Steps {
    /// Runs those from `first` to before `end` that have not run.
    void (*run)(Evaluator&, Deferred&, int first, int end);
    int count;
    int urgent; ///< The parent waits for this many; the rest serve only lazy parts and checks.
};

/// A child that was skimmed, to be parsed again with its actions on; or one that is a deferred frame itself.
struct Postponed {
    Deferred* frame;
    TokenIndex first;
    TokenIndex end;
    std::uint32_t ordinal; ///< Which repetition of its occurrence it is, from 1; 0 if it is absent.
    std::uint16_t occurrence;
    std::uint16_t level;
    const Routine* routine = nullptr; ///< The one that skimmed it, since a nonterminal can have several.
};

/// A frame's inherited values are ready once that step of the parent has run.
struct Heritage {
    Deferred* parent = nullptr;
    int step = 0;
};

template <class Inputs>
struct HeritageOf : Heritage {
    Inputs values;
};

/// One use of a production whose rules cannot all run while it is parsed. Each step runs once, when first needed.
struct Deferred {
    enum class State : std::uint8_t { waiting, running, done };

    const Steps* steps;
    State* states;
    Scope outer;
    const Heritage* heritage;
    Span span;
    TokenIndex first;
    NodeId node;
    std::uint16_t running; ///< How many of its steps are under way.
    bool complete;
    bool cyclic; ///< A cycle through one of its steps has been reported.
};

/// How the attributes of an entry get computed.
struct Definition {
    Deferred* frame;
    const std::int16_t* steps; ///< By entry attribute; -1 for those that its namespace lacks.
};

} // namespace agrt
