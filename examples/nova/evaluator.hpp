#pragma once

#include "value.hpp"

namespace nova {

/// What the checker cannot rule out, such as a division by zero.
struct Failure {
    agrt::Span where;
    std::string message;
};

/// Runs a function at the top of a file, in a program without errors. Throws Failure.
void run(const Entry& function);

} // namespace nova
