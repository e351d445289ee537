#pragma once

// A rule is compiled as one function that takes in all that it calls (agrt::parseRule). This says what stays out.

#include "ag/grammar/plan.hpp"

namespace ag::emit {

struct Inlining {
    std::vector<bool> functions;
    std::vector<bool> routines;
};

Inlining chooseInlining(const Spec& spec, const plan::Plan& plan);

} // namespace ag::emit
