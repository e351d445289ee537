#pragma once

#include <agrt/values/language.hpp>
#include <agrt/values/records.hpp>

#include <functional>

namespace agrt {

/// Whether a value of the sort can lead to entries.
bool holdsEntries(const SortInfo& sort);

/// Visits the types in the entries of a value, and in those of its scopes. Passes over what was declared before the
/// offset `from`. It goes on into the scopes and entries that they hold, but not back to older ones.
void forEachTypeInEntries(const Language& language, const SortInfo& sort, Word word, std::uint32_t from,
                          const std::function<void(Type)>& visit);

} // namespace agrt
