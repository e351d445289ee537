#pragma once

#include <agrt/text/version.hpp>

#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>

namespace agrt {

/// The words of a command line after the name of the program or command.
using Arguments = std::span<const char* const>;

inline Arguments argumentsOf(int argc, char** argv) { return Arguments(argv, argv + argc).subspan(argc > 0 ? 1 : 0); }

inline constexpr int exitClean = 0;
/// The spec, the program or the tests have errors.
inline constexpr int exitErrors = 1;
/// Wrong usage, or a file that cannot be read or written.
inline constexpr int exitTrouble = 2;

/// Thrown to end the program when all has been said.
struct Exit {
    int status;
};

void printOut(std::string_view text);
void printError(std::string_view text);

/// Runs the body of a program. An exception, or output that is lost, becomes "NAME: error: ..." and exitTrouble.
int runGuarded(std::string_view name, const std::function<int()>& body);

/// "NAME: error: MESSAGE" and a line break.
std::string troubleLine(std::string_view name, std::string_view message);

} // namespace agrt
