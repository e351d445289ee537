#pragma once

#include "ag/schedule/schedule.hpp"

namespace ag::schedule {

/// The steps of one alternative and what each needs, before any has a time.
struct Graph {
    struct Node {
        Step step;
        Location where{};
        int earliest = 0;          ///< The first hook at which all the symbols that it mentions are parsed.
        int pinned = absent;       ///< The only hook that will do.
        std::vector<int> wishes{}; ///< Steps that should come first, unless they need this one.
        bool isAwaited = false;    ///< The parent or a later sibling depends on it.
    };

    std::vector<Node> nodes;
    std::vector<const Term*> postponed;
    std::vector<std::vector<int>> definitions; ///< By declaration: the steps that define its attributes.

    /// By step: whether `from` needs it, directly or not, or is it.
    [[nodiscard]] std::vector<bool> neededBy(const std::vector<int>& from) const;
    /// Turns the wishes that close no cycle into needs.
    void grantWishes();
    /// The steps of a cycle, if there is one.
    [[nodiscard]] std::vector<int> findCycle() const;
    /// Each after its needs, and otherwise in the order given.
    [[nodiscard]] std::vector<int> inOrder(const std::vector<int>& preferred) const;
};

} // namespace ag::schedule
