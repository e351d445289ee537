#pragma once

#include "ag/grammar/network.hpp"

#include <set>

namespace ag::grammar {

/// One way in which a branch of a decision can have matched the tokens looked at so far.
struct Configuration {
    enum class Phase {
        inside,
        leaving, ///< The branch ended just before the current token.
        left,    ///< The branch ended earlier, and is viable.
    };
    int branch = 0;
    int node = 0;
    int stack = Stacks::empty;
    Phase phase = Phase::inside;
    bool guessed = false; ///< It went on in some caller of the decision's routine, which may not be the real one.
    bool stale = false;   ///< It passed a place at which names may change their class.
    friend auto operator<=>(const Configuration&, const Configuration&) = default;
};

/// Sorted.
using Configurations = std::vector<Configuration>;

/// Runs all the branches of one decision side by side, and drops those that the rules make lose.
class Lookahead {
public:
    struct Step {
        Configurations survivors;
        bool needsTrial = false; ///< Two branches were viable with the same length, or one has to read past its end.
        bool recursive = false;  ///< The survivors are in nested constructs, which no finite automaton can follow.
    };

    Lookahead(const Network& network, const Network::Fork& fork, const Decision& decision, bool isDelicate)
        : network_(network), fork_(fork), decision_(decision), isDelicate_(isDelicate) {}

    [[nodiscard]] Configurations start() const;
    [[nodiscard]] Set nextTokens(const Configuration& configuration) const;
    /// The branches that can read a name next whose class the tokens before it may change, as only a trial can tell.
    std::set<int> readersOfStaleNames(const Configurations& state, int& budget);
    /// Takes the positions that it visits from `budget`, and gives nothing if that runs out.
    std::optional<Step> step(const Configurations& state, int token, int& budget);

private:
    std::optional<Configurations> readersOf(int token, Configurations open, int& budget);
    void dropOvertaken(Configurations& readers) const;
    void dropLosers(Configurations& readers) const;
    [[nodiscard]] std::multimap<int, Configuration> byFuture(const Configurations& configurations) const;
    [[nodiscard]] int future(int node) const { return network_.nodes[node].future; }
    [[nodiscard]] bool isOnTopOf(int stack, int other) const;
    [[nodiscard]] bool recurses(const Configurations& readers) const;
    [[nodiscard]] bool avoided(const Configuration& each) const { return decision_.branches[each.branch].avoid; }

    const Network& network_;
    const Network::Fork& fork_;
    const Decision& decision_;
    bool isDelicate_;
    Stacks stacks_;
};

} // namespace ag::grammar
