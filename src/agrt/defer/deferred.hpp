#pragma once

#include <agrt/api/language.hpp>
#include <agrt/eval/list.hpp>
#include <agrt/eval/observer.hpp>

namespace agrt {

struct Deferred;

/// The steps of a deferred production, in an order in which each follows those that it needs.
struct Steps {
    void (*run)(Evaluator&, Deferred&, int step);
    int count;
    int urgent; ///< The parent waits for this many; the rest serve only lazy parts and checks.
};

/// A child that was skimmed, to be parsed again with its actions on; or one that is a deferred frame itself.
struct Postponed {
    Deferred* frame;
    TokenIndex first;
    TokenIndex end;
    std::uint32_t slot; ///< Which repetition of its occurrence it is.
    std::uint16_t occurrence;
    std::uint16_t level;
};

/// Where a frame gets its inherited values: they are at `values` once that step of the parent has run.
struct Heritage {
    Deferred* parent = nullptr;
    int step = 0;
    const void* values = nullptr;
};

/// One use of a production whose rules cannot all run while it is parsed. Each step runs once, when first needed.
struct Deferred {
    enum class State : std::uint8_t { waiting, running, done };

    const Steps* steps;
    State* states;
    Scope outer;
    Heritage heritage;
    List<Postponed> children;
    Span span;
    NodeId node;
    int running; ///< How many of its steps are under way.
    bool complete;
    bool cyclic; ///< A cycle through one of its steps has been reported.
};

/// How the attributes of an entry get computed.
struct Definition {
    Deferred* frame;
    const std::int16_t* steps; ///< By entry attribute; -1 for those that its namespace lacks.
};

} // namespace agrt
