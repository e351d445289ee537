#pragma once

#include <agrt/api/check.hpp>

namespace agrt {

/// A heading and a row for each entry that the program declares, with a column for each attribute that any of them has.
/// The result must have a tree.
std::string symbolTable(const Language& language, const Result& result);

} // namespace agrt
