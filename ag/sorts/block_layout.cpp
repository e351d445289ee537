#include "ag/sorts/block_layout.hpp"

#include <map>

namespace ag {

std::vector<BlockEntry> layOutBlock(const syntax::Alternative& alternative, Problems& problems) {
    std::vector<BlockEntry> entries;
    std::map<std::string, std::size_t> entryOfTarget;
    const auto merge = [&](const syntax::Phrase& block, bool isRefinement) {
        std::map<std::string, agrt::Location> defined;
        for (const syntax::Phrase& phrase : block.operands) {
            const syntax::Word target = definedBy(phrase);
            if (target.text.empty()) {
                entries.push_back({{&phrase}, isRefinement});
            } else if (const auto [first, isNew] = defined.emplace(target.text, target.where); !isNew) {
                problems.redefinition(target,
                                      isEquation(phrase) ? SpecCode("duplicate-equation") : SpecCode("duplicate-name"),
                                      first->second);
            } else {
                if (entryOfTarget.emplace(target.text, entries.size()).second) entries.push_back({{}, isRefinement});
                entries[entryOfTarget[target.text]].versions.push_back(&phrase);
            }
        }
    };
    merge(alternative.block, false);
    for (const syntax::Refinement& refinement : alternative.refinements) merge(refinement.block, true);
    return entries;
}

} // namespace ag
