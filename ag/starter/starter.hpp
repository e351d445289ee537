#pragma once

#include "ag/toolchain/output_files.hpp"

namespace ag {

/// The name goes into the names of files, with room for the endings that a build adds.
inline constexpr std::size_t maxLanguageName = 64;

/// A small spec, its tests, a program and a CMakeLists.txt, in a folder of that name. Throws std::runtime_error for a
/// name that will not do.
std::vector<OutputFile> starterFiles(const std::string& name);

} // namespace ag
