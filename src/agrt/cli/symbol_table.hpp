#pragma once

#include <agrt/api/check.hpp>

namespace agrt {

/// The entries that the program declares, in source order. The result must have a tree.
std::vector<Symbol> symbolsToList(const Result& result);

/// A heading and a row for each entry that the program declares, with a column for each attribute that any of them has.
/// The result must have a tree.
std::string symbolTable(const Language& language, const Result& result, const std::vector<Symbol>& symbols);
inline std::string symbolTable(const Language& language, const Result& result) {
    return symbolTable(language, result, symbolsToList(result));
}

} // namespace agrt
