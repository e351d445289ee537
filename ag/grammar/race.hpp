#pragma once

#include "ag/grammar/walker.hpp"

namespace ag::grammar {

/// Two branches of a decision run side by side, to their ends and on through the same callers. The *right* one leads to
/// a complete parse, and its steps are the steps of the race. The *rival* keeps up in any way that it can.
///
/// With `Name '.' id '(' ')'` and `Name : id ('.' id)*`, let leaving the loop be right. Its rival stays in the loop,
/// looks better after `. id`, and is lost at `(`. A parser must see that far to choose well.
struct Race {
    struct Step {
        int from;
        int to;
        int token;                ///< What both read; or `absent`, and
        int callee;               ///< the routine that both call.
        bool leads;               ///< The rival can end before this step, and would then be preferred.
        std::vector<int> callers; ///< The nodes that the race has newly taken to be returned to, innermost first.
    };
    struct Stage {
        int firstStep = absent;   ///< The last step of a shortest way here.
        std::vector<int> steps{}; ///< Those from here after which the rival can be lost.
        std::vector<int> rest{};  ///< If the rival is lost here: the nodes at which the right branch goes on.
    };

    std::vector<Step> steps;
    std::vector<Stage> stages; ///< The first is the start.
    bool parts = false;        ///< The two can read a token together and then differ.
    bool isComplete = true;    ///< No limit has cut it short.
};

/// Takes its work from `budget`.
Race runRace(const Network& network, const Network::Fork& fork, const Decision& decision, int right, int rival,
             int& budget);

} // namespace ag::grammar
