// Attributes of entries that many rules add to. The word after one is pending until it has been read.
#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

inline Any collectedSoFar(Entry entry, int attribute) {
    return entry.isError() ? 0 : recordOf(entry).attributes()[attribute];
}

inline Any readCollected(Entry entry, int attribute) {
    if (!entry.isError()) recordOf(entry).attributes()[attribute + 1] = yes.bits;
    return collectedSoFar(entry, attribute);
}

/// The schedule puts reads last where it can see them coming. This catches the rest, such as a use of a kept scope.
inline void updateCollected(Check& c, Here here, Entry entry, int attribute, Any total) {
    if (entry.isError()) return;
    Word* const words = recordOf(entry).attributes() + attribute;
    if (c.scopes.sharing != nullptr && words[1] == pendingWord && !recordOf(entry).predeclared)
        c.scopes.sharing->changed(recordOf(entry).span);
    if (words[1] == pendingWord)
        words[0] = total.bits;
    else
        c.reporter.ruleFailed(here.span(), "this adds to '" + std::string(c.texts.text(recordOf(entry).name)) + "." +
                                               std::string(c.language.entryAttributes[attribute].name) +
                                               "', which has been read already");
}

} // namespace agrt::primitive
