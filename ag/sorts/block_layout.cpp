#include "ag/sorts/block_layout.hpp"

#include <fmt/core.h>

#include <map>

namespace ag {
namespace {

using syntax::Phrase;
using Form = Phrase::Form;

/// What a statement defines, as it is written; empty if it defines nothing.
syntax::Word targetOf(const Phrase& phrase) {
    if (phrase.form == Form::let) return phrase.word;
    if (!isEquation(phrase) || !hasPlainTarget(phrase)) return {};
    const Phrase& target = phrase.operands[0];
    const char* after = phrase.form == Form::afterEquation ? " after" : "";
    return {target.operands[0].word.text + "." + target.word.text + after, target.where};
}

} // namespace

bool isEquation(const Phrase& phrase) { return phrase.form == Form::equation || phrase.form == Form::afterEquation; }

bool hasPlainTarget(const Phrase& equation) {
    const Phrase& target = equation.operands[0];
    return target.form == Form::member && target.operands[0].form == Form::name;
}

std::vector<BlockEntry> layOutBlock(const syntax::Alternative& alternative, Problems& problems) {
    std::vector<BlockEntry> entries;
    std::map<std::string, std::size_t> entryOfTarget;
    const auto merge = [&](const Phrase& block, bool isRefinement) {
        std::map<std::string, agrt::Location> defined;
        for (const Phrase& phrase : block.operands) {
            const syntax::Word target = targetOf(phrase);
            if (target.text.empty()) {
                entries.push_back({{&phrase}, isRefinement});
            } else if (const auto [first, isNew] = defined.emplace(target.text, target.where); !isNew) {
                problems.error(target.where, phrase.form == Form::let ? "duplicate-name" : "duplicate-equation",
                               fmt::format("'{}' is already defined", target.text),
                               {{first->second, "it is defined here"}});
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
