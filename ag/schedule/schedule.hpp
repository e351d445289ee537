// When each rule runs. An alternative's rules run while it is parsed if they can, each as late as it may, so that
// alternatives can share their prefixes. Otherwise it is deferred: it gets a frame, and its steps run on demand.
#pragma once

#include "ag/schedule/facts.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag::schedule {

/// The step of a deferred alternative that gives an inh or chain value.
struct Carrier {
    int attribute;
    int step;
};

struct Step {
    enum class Kind {
        open,            ///< Scope `index`.
        extend,          ///< Gives scope `index` its base.
        leave,           ///< Scope `index`.
        declare,         ///< Declaration `index`, visible from here on.
        declareEarly,    ///< Declaration `index`, not yet visible.
        reveal,          ///< Declaration `index` is visible from here on.
        beginDefinition, ///< An entry is visible before all its attributes are defined.
        endDefinition,
        visit,  ///< All the rules of the children of `occurrences`, the first of which is `index`.
        rule,   ///< Rule `index`.
        finish, ///< Closes the scopes.

        // Only while parsing.
        feed,   ///< Puts the value of rule `index` into its chain.
        report, ///< The report `term`, if its rule came to it.

        // Only if deferred.
        lazy,    ///< The lazy part `term`.
        receive, ///< Attribute `index`, as it comes in.
        thread,  ///< Chain `index`, as it comes out of the frames of `occurrences`.
        send,    ///< Chain `index`, as it goes out.
        names,   ///< Nothing but what the frame of occurrence `index` needs before it looks names up.
    };

    Kind kind = Kind::rule;
    int index = absent;
    std::vector<int> occurrences{};
    const Term* term = nullptr;
    std::vector<int> needs{}; ///< Steps that must run first.
    std::string name{};       ///< For a cycle's path.

    // Only if deferred.
    std::vector<int> inputs{};         ///< The inh attributes that a rule must see as it would while parsing.
    std::vector<Carrier> chains{};     ///< The chains as they are before it.
    bool passesChainsToFrames = false; ///< Its children ask for `chains` when they need them.
    bool isAskedFor = false;           ///< By an entry, a type, or another frame.
    bool runsFirst = false;            ///< See first_steps.hpp.
};

struct Timetable {
    std::optional<Cause> deferred;
    /// What runs during the parse: before each item, and at the end.
    std::vector<std::vector<Step>> hooks;
    /// What runs on demand, if it is deferred. Each step comes after those that it needs.
    std::vector<Step> steps;
    int awaited = 0; ///< The parent waits for this many steps. The rest wait until no definition is under way.
    /// The lazy parts or, while parsing, the reports that have steps of their own.
    std::vector<const Term*> postponed;
    bool revealsEarly = false; ///< While parsing, an entry is visible before it is defined.
    bool releasesLists = false;

    /// Among `steps`; or absent.
    [[nodiscard]] int find(Step::Kind kind, int index) const;
    /// Whether a hook has a step that makes the declaration visible.
    [[nodiscard]] bool reveals(int declaration) const;
};

struct Schedule {
    Facts facts;
    std::vector<Timetable> productions;

    [[nodiscard]] bool defersAnything() const;
};

/// It points into the spec, which must not change while it is used.
Schedule scheduleRules(const Spec& spec, agrt::Diagnostics& diagnostics);

/// The schedule for a program that has met a cycle, in which no child does more for an entry or a lazy part than that
/// needs; see splitting.hpp. It defers more, so it is slower. Nothing if the first schedule is already so.
std::optional<Schedule> scheduleExactly(const Spec& spec, Schedule first, agrt::Diagnostics& diagnostics);

/// By production, as the parser's plan wants it.
std::vector<int> sharableItems(const Schedule& schedule);

std::string describe(const Spec& spec, const Schedule& first, const Schedule* exact);

} // namespace ag::schedule
