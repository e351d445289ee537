#pragma once

// A rule is compiled as one function that takes in all that it calls (agrt::parseRule). This says what stays out.

#include "ag/lower/program.hpp"

namespace ag::emit {

struct Inlining {
    std::vector<bool> procedures;
    std::vector<bool> routines;
};

Inlining chooseInlining(const lower::Checker& checker);

} // namespace ag::emit
