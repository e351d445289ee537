#pragma once

#include <agrt/cli/options.hpp>

namespace ag::cli {

/// The option of a command that prints its result unless it is given a file.
agrt::CommandOption outputOption(std::string& path);

/// Throws std::runtime_error if the output is one of the inputs.
void refuseToOverwrite(const std::string& output, const std::vector<std::string>& inputs);

/// To standard output if the path is empty.
void writeOutput(const std::string& path, std::string text);

} // namespace ag::cli
