#pragma once

#include <agrt/text/source.hpp>
#include <agrt/values/arena.hpp>
#include <agrt/values/language.hpp>
#include <agrt/values/limits.hpp>
#include <agrt/values/observer.hpp>

namespace agrt {

class Files;

/// What every part of a check may need to know: what is being checked, where the check has got to, and who listens.
struct Situation {
    Situation(const Language& language, std::size_t stackBytes, std::size_t valueBytes)
        : language(language), stack(stackBytes), scratch(valueBytes), valueBytes(valueBytes) {}
    Situation(const Situation&) = delete;
    virtual ~Situation() = default;

    const Language& language;
    const Source* source = nullptr; ///< The program or, before it, a prelude.
    Observer* observer = nullptr;
    Files* files = nullptr; ///< Set in a project.
    NodeId node = 0;        ///< The observer's name for the alternative whose rules are running.
    Span progress;          ///< Where a limit that is passed now should be reported.
    StackGuard stack;
    Arena scratch;           ///< For the lists and frames of the alternatives that are under way.
    std::span<Word> globals; ///< The current inh values, and then the chains.

    std::size_t valueBytes; ///< How much each store of values may hold.
    std::size_t madeTextBytes = 0;
    const char* rule = nullptr; ///< What a limit error calls the rule that is running, if it is one that grows a value.
    std::uint32_t callDepth = 0; ///< Of the spec's counted functions.
    /// How many right sides of `&&` and `||` have run beside an error value, since the outermost counted call began.
    std::uint32_t guesses = 0;
};

} // namespace agrt
