#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

/// A part of the product that must survive any bytes.
struct Target {
    std::string_view name;
    /// Throws if the product breaks a promise. Gives whether the product accepted the input.
    bool (*run)(std::string_view input);
    /// Inputs made from the project's own specs and their tests.
    std::vector<std::string> (*seeds)();
};

extern const Target specTarget;
extern const Target checkerTarget;
extern const Target importTarget;

} // namespace fuzz
