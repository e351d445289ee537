#pragma once

#include <agrt/exchange/identities.hpp>
#include <agrt/values/records.hpp>

namespace agrt::exchange {

/// Reads all that follows the heading of a module's file, and gives its top-level entries. A new entry that no kept
/// scope holds is left in `noScope`.
std::vector<EntryRecord*> readRecords(Check& check, Identities& identities, const ByteReader& in, const Module& module,
                                      ScopeRecord& noScope);

} // namespace agrt::exchange
