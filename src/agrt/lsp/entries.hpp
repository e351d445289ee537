#pragma once

// How an editor shows an entry: as its spec says, or else by a guess from what the spec calls things.

#include <agrt/api/tree.hpp>
#include <agrt/lsp/service.hpp>

namespace agrt::lsp {

/// The first attribute of sort Type, unless it is the error value.
std::optional<Value> typeAmong(const std::vector<NamedValue>& attributes);

Kind kindOf(const Language& language, const Symbol& symbol);
/// Such as "variable n: int".
std::string wordingOf(const Symbol& symbol, Kind kind);

/// A type or a module, whose variables are fields rather than locals.
bool holdsMembers(Kind kind);

} // namespace agrt::lsp
