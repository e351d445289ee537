// For programs of many files. See Files.
#pragma once

#include <agrt/check/check.hpp>
#include <agrt/check/files.hpp>

namespace agrt::primitive {

NodeRef load(Check& c, Here here, Text path, NodeRef blamed);
NodeRef loadLazily(Check& c, Here here, Text path, NodeRef blamed);
Text ownPath(Check& c, Here here);
inline Option<Text> pathIfTogether(Check& c, Here here) {
    return c.files != nullptr && c.files->areTogether() ? Option<Text>::some(ownPath(c, here)) : Option<Text>::none();
}

inline Scope openTopScope(Check& c, std::uint32_t begin) {
    return c.files != nullptr ? c.files->openTop(begin) : c.scopes.open(begin);
}

inline void closeTopScope(Check& c, Scope scope) {
    c.files != nullptr ? c.files->closeTop(scope) : c.scopes.close(scope, true);
}

inline void settleTop(Check& c, NodeRef frame) { c.agenda.settleTop(frame); }

} // namespace agrt::primitive
