// The frames of deferred alternatives, and the children in them that have not been parsed with their rules yet.
#pragma once

#include <agrt/values/arena.hpp>
#include <agrt/values/node_ref.hpp>
#include <agrt/values/observer.hpp>

#include <span>
#include <string_view>

namespace agrt {

struct Situation;
struct Deferred;

/// Where a frame keeps an inh or chain value for a child, once a step has run.
struct InputSource {
    std::int16_t step = -1;
    std::uint16_t word = 0;
    std::uint16_t items = 0; ///< If the value differs for each item of a repetition: the word of their list.
};

/// The steps of a deferred alternative. Each runs once, when it is first needed.
struct FramePlan {
    static constexpr int awaited = 0; ///< All that the parent waits for.
    static constexpr int remaining =
        1; ///< The checks that read a lazy part, which wait while a definition is under way.
    static constexpr int firstOnDemand = 2;

    void (*run)(Situation&, Deferred&, int step);
    std::uint16_t words; ///< Of the whole frame.
    std::uint16_t nodeWords;
    bool hasRemaining;
    std::span<const std::string_view> stepNames;
    std::span<const std::int16_t> outputs;     ///< The step for each word of the node.
    std::span<const std::int16_t> definitions; ///< The step for each declaration and entry attribute.
    /// For each occurrence: one for each global, and then one for what the child needs before it looks names up.
    std::span<const InputSource> inputs;
};

/// The start of a frame. Its node follows, and then its fields. Before it lies the state of each step.
struct Deferred {
    enum class State : std::uint8_t { waiting, running, done };
    static constexpr int words = 4;

    const FramePlan* plan;
    union {
        Deferred* parent;
        const Word* globals; ///< If it is alone: their values when it was settled.
    };
    Scope outer;
    NodeId observed;
    bool isAlone : 1; ///< Its parent's rules run while it is parsed.
    bool isComplete : 1;
    bool isCyclic : 1; ///< A cycle through one of its steps has been reported.
    std::uint16_t occurrence;

    Word* allWords() { return reinterpret_cast<Word*>(this); }
    [[nodiscard]] NodeRef node() const { return {wordFor(this + 1)}; }
    State& state(int step) { return reinterpret_cast<State*>(this)[-1 - step]; }
};
static_assert(sizeof(Deferred) == Deferred::words * sizeof(Word));

/// A child that was passed over. Its node follows.
struct Postponed {
    static constexpr std::uint16_t visited = 0xffff;

    TokenIndex first = 0;
    TokenIndex end = 0;
    std::uint16_t routine = visited;
    std::uint16_t level = 0;
    std::uint16_t unused = 0;
    std::uint16_t occurrence = 0;

    static NodeRef make(Arena& arena, Postponed child, std::size_t nodeWords) {
        return {wordFor(new (arena.allocate(sizeof child + nodeWords * sizeof(Word))) Postponed(child) + 1)};
    }
};

inline Deferred& frameOf(NodeRef node) { return addressIn<Deferred>(node.bits)[-1]; }
inline const Postponed& postponedOf(NodeRef node) { return addressIn<Postponed>(node.bits)[-1]; }

/// A frame and a postponed child both end in it.
inline std::uint16_t occurrenceBefore(NodeRef node) { return addressIn<std::uint16_t>(node.bits)[-1]; }

} // namespace agrt
