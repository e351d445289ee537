#pragma once

// When each rule runs. An alternative's rules run while it is parsed if they can, each as late as it may, so that
// alternatives can share their prefixes. Otherwise its children are skimmed and its steps run on demand.

#include "ag/schedule/facts.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag::schedule {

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
        feed,   ///< Puts the value of rule `index` into its chain.
        inputs, ///< Gathers the inherited values of the collected occurrence `index`.
        visit,  ///< The children of `occurrences`.
        rule,   ///< Rule `index`.
        lazy,   ///< The lazy part `term`.
        finish, ///< Closes the scopes.
    };
    Kind kind = Kind::rule;
    int index = absent;
    std::vector<int> occurrences{};
    const Term* term = nullptr;
    std::vector<int> needs{}; ///< Steps that must run first.
};

/// Why an alternative is deferred.
struct Cause {
    std::string text;
    Location where;
};

struct Timetable {
    std::optional<Cause> deferred;
    /// What runs during the parse: before each item, and at the end.
    std::vector<std::vector<Step>> hooks;
    /// What runs on demand, if it is deferred. Each step comes after those that it needs.
    std::vector<Step> steps;
    int urgent = 0;           ///< The parent waits for this many steps.
    std::vector<bool> stored; ///< By occurrence: a rule uses it.
    bool releasesLists = false;
};

struct Schedule {
    Facts facts;
    std::vector<Timetable> productions;
};

/// It points into the spec, which must not change while it is used.
Schedule scheduleRules(const Spec& spec, agrt::Diagnostics& diagnostics);

/// By production, as plan::planParser wants it.
std::vector<int> sharableItems(const Schedule& schedule);

std::string describe(const Spec& spec, const Schedule& schedule);

} // namespace ag::schedule
