#pragma once

#include "ag/parse/statement_forms.hpp"
#include "ag/resolve/problems.hpp"

namespace ag {

/// A statement that stands directly in an alternative's block, after the refinements have had their say.
struct BlockEntry {
    /// Oldest first: each replaces the one before it. There is more than one only for an equation or a `let`.
    std::vector<const syntax::Phrase*> versions;
    bool startsInRefinement = false;

    [[nodiscard]] const syntax::Phrase& current() const { return *versions.back(); }
};

/// Merges an alternative's block with its refinements. Reports, and leaves out, what one block defines twice.
std::vector<BlockEntry> layOutBlock(const syntax::Alternative& alternative, Problems& problems);

} // namespace ag
