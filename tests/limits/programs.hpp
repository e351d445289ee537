#pragma once

#include <functional>
#include <string>
#include <vector>

namespace limits {

struct ExtremeProgram {
    std::string language;
    std::string name;
    std::function<std::string()> text;
    /// A regular expression for "ok", or for the count, the code and the first message: "2 type: expected int".
    std::string verdict = "ok";
};

std::vector<ExtremeProgram> extremePrograms();

} // namespace limits
