#pragma once

#include <agrt/values/language.hpp>
#include <agrt/values/value.hpp>

#include <map>
#include <string>
#include <vector>

namespace agrt::exchange {

/// What is predeclared has no module, so a file tells the way to it from the root scope: to the entry
/// `classes 0 String`, to its attribute `type`, to that one's part `members`. Unlike a number, that survives edits to
/// the spec.
class Routes {
public:
    using Id = std::size_t;
    static constexpr Id root = 0;

    /// Where a route leads. The word is 0 if it leads nowhere in this check.
    struct End {
        const SortInfo* sort = &scopeSort;
        Word word = 0;
    };

    /// The route that is one step longer.
    Id follow(Check& check, Id from, const std::string& step);
    /// All that are one step longer.
    std::vector<Id> branch(Check& check, Id from);
    /// Adds a route to each of these entries of the root scope.
    std::vector<Id> start(Check& check, std::span<const Entry> entries);

    [[nodiscard]] End endOf(Id id) const { return routes_[id].end; }
    [[nodiscard]] Id before(Id id) const { return routes_[id].before; }
    [[nodiscard]] const std::string& lastStep(Id id) const { return routes_[id].step; }

private:
    struct Route {
        Id before = root;
        std::string step{};
        End end{};
        bool branched = false;
    };

    Id extend(Id from, const std::string& step);
    Id add(Check& check, Id from, const std::string& step, End end);
    Id addEntry(Check& check, Id from, Entry entry);

    std::vector<Route> routes_{1};
    std::map<std::pair<Id, std::string>, Id> ids_;
    std::map<std::tuple<Id, std::size_t, NameId>, std::size_t> namesakes_; ///< By scope, namespace and name.
};

} // namespace agrt::exchange
