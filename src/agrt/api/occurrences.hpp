#pragma once

#include <agrt/lex/token_traits.hpp>
#include <agrt/values/language.hpp>

#include <vector>

namespace agrt {

/// A token or a child of a node.
struct PhraseItem {
    std::uint16_t token; ///< Its kind, or Move::child.
    int occurrence;      ///< Known at first only for a child.
};

/// Gives each token the occurrence that it has in the production, by walking the production's automaton over the items.
/// Parsers do not keep that, because they share prefixes and store only the tokens that rules read.
void findOccurrences(const ProductionInfo& production, const LineTokens& lines, std::span<PhraseItem> items);

} // namespace agrt
