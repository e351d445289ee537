#pragma once

#include "fuzz/mutator.hpp"

#include <vector>

namespace fuzz {

/// A part of the product that must survive any bytes.
struct Target {
    std::string_view name;
    /// Throws if the product breaks a promise. Gives whether the product accepted the input.
    bool (*run)(std::string_view input);
    /// Inputs made from the project's own specs and their tests.
    std::vector<std::string> (*seeds)();
    /// A change that knows the input's form, and so mostly gets past the first stages.
    std::string (*change)(std::string_view input, Mutator& mutator);
};

extern const Target specTarget;
extern const Target checkerTarget;
extern const Target importTarget;
extern const Target scannerTarget;

} // namespace fuzz
