#include "ag/resolve/name_index.hpp"

#include <fmt/format.h>

namespace ag {

bool NameIndex::add(const syntax::Word& name, int index, Problems& problems) {
    return isFree(name, problems) && names_.emplace(name.text, Named{index, name.where}).second;
}

bool NameIndex::isFree(const syntax::Word& name, Problems& problems) const {
    const auto taken = names_.find(name.text);
    if (taken == names_.end()) return true;
    problems.error(name.where, "duplicate-name", fmt::format("the {} '{}' is already defined", kind_, name.text),
                   {{taken->second.where, "it is defined here"}});
    return false;
}

int NameIndex::find(std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? absent : found->second.index;
}

int NameIndex::require(const syntax::Word& name, Problems& problems) const {
    const int index = find(name.text);
    if (index != absent) return index;
    agrt::Spelling spelling(name.text);
    offerTo(spelling);
    problems.misspelt(name.where, "unknown-name", fmt::format("unknown {} '{}'", kind_, name.text), spelling);
    return absent;
}

void NameIndex::offerTo(agrt::Spelling& spelling) const {
    for (const auto& [name, named] : names_) spelling.consider(name);
}

} // namespace ag
