#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// The files that come with agc. They are found relative to the running program, so an install can be moved.
namespace ag::installation {

std::filesystem::path program();
/// The folder that holds agrt/.
std::filesystem::path headers();
std::filesystem::path runtimeLibrary();
std::filesystem::path generatorLibrary();
/// The specs that any spec can import.
std::filesystem::path specLibrary();

/// What agc itself was built with.
std::string compiler();
std::filesystem::path boostHeaders();
/// Those that the generator's library needs.
std::vector<std::filesystem::path> otherLibraries();

} // namespace ag::installation
