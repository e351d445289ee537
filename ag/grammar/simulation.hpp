#pragma once

#include "ag/grammar/sentences.hpp"

#include <map>

namespace ag::grammar {

/// Follows a plan over one sentence as the generated parser would, to confirm an example before it is reported.
/// A decision that has no automaton yet tries all its branches.
class Simulation {
public:
    Simulation(const Spec& spec, const Plan& plan, Sentence input)
        : spec_(spec), plan_(plan), input_(std::move(input)) {}

    /// Where a routine that starts at `position` ends, or `absent` if it fails.
    int routine(int index, int position, int level = 0);
    /// The branches that a trial of `candidates` finds best. More than one is a tie.
    std::vector<int> bestBranches(const Parser& parser, const std::vector<int>& candidates, int position);
    /// The branch that a decision takes, or `absent`.
    int decide(const Parser& parser, int position);
    /// An operator has ended an operand.
    [[nodiscard]] bool usedPrecedence() const { return usedPrecedence_; }

private:
    int trial(const Parser& parser, const std::vector<int>& candidates, int position);
    int match(const Parser& parser, int position);
    int branch(const Parser& parser, int index, int position);
    int loop(const Parser& parser, int position, int level);
    [[nodiscard]] bool canFollow(const Decision::Branch& branch, int position) const;
    [[nodiscard]] int tokenAt(int position) const;

    const Spec& spec_;
    const Plan& plan_;
    Sentence input_;
    bool usedPrecedence_ = false;
    std::map<std::tuple<int, int, int>, int> ends_;
    std::map<std::pair<int, int>, int> winners_; ///< By decision and position.
};

} // namespace ag::grammar
