#include "ag/toolchain/installation.hpp"

namespace ag::installation {
namespace {

std::filesystem::path prefix() { return program().parent_path().parent_path(); }

} // namespace

std::filesystem::path program() { return std::filesystem::read_symlink("/proc/self/exe"); }
std::filesystem::path headers() { return prefix() / "include"; }
std::filesystem::path runtimeLibrary() { return prefix() / "lib" / AG_RUNTIME_LIBRARY; }
std::filesystem::path generatorLibrary() { return prefix() / "lib" / AG_GENERATOR_LIBRARY; }
std::filesystem::path specLibrary() { return prefix() / "share/ag/lib"; }
std::string compiler() { return AG_COMPILER; }
std::filesystem::path boostHeaders() { return AG_BOOST_HEADERS; }
std::vector<std::filesystem::path> otherLibraries() { return {AG_FMT, AG_UTF8PROC}; }

} // namespace ag::installation
