#pragma once

#include "ag/upgrade/predeclared.hpp"

namespace ag::upgrade {

/// The names of converted modules, by the checksums that their files had in format 1.
using ModuleNames = std::map<std::uint64_t, std::string>;

/// A file of format 1 in today's format. Every record keeps its place and every module its checksum, so files that
/// refer to each other can be converted apart. Throws agrt::exchange::Refusal.
std::string convert(const agrt::Interface& file, const agrt::Language& language, const Predeclared& predeclared,
                    const ModuleNames& names);

} // namespace ag::upgrade
