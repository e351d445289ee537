#include "ag/grammar/expected.hpp"

#include <algorithm>

namespace ag::grammar {

void describeExpected(const Spec& spec, const Network& network, int decision, Plan& plan) {
    const Network::Fork& fork = network.forks[decision];
    const Routine& routine = plan.routines[fork.routine];
    Decision& result = plan.decisions[decision];
    if (fork.parser == &routine.start && !routine.takesLeft)
        result.expected = spec.nonterminals[routine.nonterminal].description;
    const auto cheapest =
        std::ranges::min_element(fork.branches, {}, [](const auto& each) { return each.shortest.size(); });
    if (!cheapest->shortest.empty()) result.cheapestToken = cheapest->shortest.front();
}

} // namespace ag::grammar
