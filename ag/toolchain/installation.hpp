#pragma once

#include <filesystem>
#include <string>

/// The files that come with agc. They are found relative to the running program, so an install can be moved.
namespace ag::installation {

std::filesystem::path program();
/// The folder that holds agrt/.
std::filesystem::path headers();
std::filesystem::path runtimeLibrary();
/// The specs that any spec can import.
std::filesystem::path specLibrary();

/// What agc itself was built with.
std::string compiler();
std::filesystem::path boostHeaders();

} // namespace ag::installation
