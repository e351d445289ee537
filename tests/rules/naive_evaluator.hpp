// The meaning of the random rules, as a textbook gives it: a whole tree, and each value computed when it is needed.
// It shares no code with ag.
#pragma once

#include "tests/rules/random_program.hpp"

#include <set>

namespace rules_test {

struct Outcome {
    bool hasCycle = false; ///< If so, the rest depends on where the cycle is entered, and is left empty.
    std::set<std::pair<std::size_t, std::string>> errors{}; ///< Where each starts, and its message or code.
    std::vector<std::string> values{}; ///< For each node: a, b, i, j, and k as it comes in and goes out.
};

Outcome evaluateNaively(const RandomSpec& spec, const RandomProgram& program);

} // namespace rules_test
