#pragma once

#include "ag/grammar/network.hpp"

#include <functional>

namespace ag::grammar {

/// Sorted.
using Places = std::vector<Place>;

/// The places that one walk may visit. Branches that nest alike for ever would use any number.
inline constexpr int maxVisitsForWalk = 20'000;

/// Moves through the network with a stack, as a parser would that took every branch at once.
class Walker {
public:
    /// Where the moves that read no token lead.
    struct Reach {
        Places readers;       ///< Each stands before a token.
        bool stopped = false; ///< One way met Options::stop.
        bool returns = false; ///< One way left the routine at the bottom of its stack.
    };
    struct Options {
        int stop = absent;                  ///< A node of the bottom routine at which to go no further.
        bool guessesCallers = false;        ///< To go on in every caller of the bottom routine.
        std::function<bool(Place)> skips{}; ///< Is asked at each call, and says whether to leave it out.
    };

    /// After `maxWork` places it is exhausted, and reaches nothing more.
    explicit Walker(const Network& network, int maxWork = maxVisitsForWalk) : network_(network), maxWork_(maxWork) {}

    /// Leaves out the ways that cannot read one of the `wanted` tokens next.
    Reach reach(Places open, const Set& wanted, const Options& options);
    /// Where those of the readers are that have read `token`.
    [[nodiscard]] Places read(const Places& readers, int token) const;
    [[nodiscard]] Place after(Place place) const { return {network_.nodes[place.node].next.front(), place.stack}; }
    [[nodiscard]] Set only(int token) const { return Set(network_.first.front().size()).set(token); }

    /// The same stack on top of another.
    int stackOn(int stack, int base);
    /// A stack of nodes, given innermost first.
    int stackOf(std::span<const int> nodes);
    /// Adds a place's node, and then those that it returns to.
    void addFrames(Place place, std::vector<int>& frames) const;
    /// How often its most frequent node is on a stack.
    [[nodiscard]] int nesting(int stack) const;

    [[nodiscard]] const Stacks& stacks() const { return stacks_; }
    /// The places visited so far.
    [[nodiscard]] int work() const { return work_; }
    [[nodiscard]] bool isExhausted() const { return work_ >= maxWork_; }
    void addWork(std::size_t places) { work_ += int(places); }

private:
    int push(int stack, int node);

    const Network& network_;
    Stacks stacks_;
    int maxWork_;
    int work_ = 0;
};

} // namespace ag::grammar
