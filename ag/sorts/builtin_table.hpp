#pragma once

#include "ag/model/sort.hpp"

#include <string_view>

namespace ag {

/// A function of agrt::builtin. In a generic one, sorts::open stands for its one type parameter.
struct BuiltinFunction {
    std::string_view name;
    bool isOperator = false; ///< Specs reach it through an operator, not by its name.
    std::vector<Sort> parameters;
    Sort result;
};

const std::vector<BuiltinFunction>& builtinFunctions();
/// Null if there is none.
const BuiltinFunction* findBuiltin(std::string_view name);

} // namespace ag
