#pragma once

#include <functional>
#include <string>
#include <vector>

namespace limits {

struct ExtremeSpec {
    std::string name;
    std::function<std::string()> text; ///< What follows `language x;`.
    std::string verdict = "ok";        ///< As for an ExtremeProgram.
};

std::vector<ExtremeSpec> extremeSpecs();

} // namespace limits
