#pragma once

#include <agrt/cli/options.hpp>
#include <agrt/cli/output_kind.hpp>

#include <cstdint>

namespace ag::cli {

/// The option of a command that prints its result unless it is given a file.
agrt::CommandOption outputOption(std::string& path);

enum class Output : std::uint8_t { program, code, depfile, junit, lcov, page, explanation };

/// Throws std::runtime_error if the output is one of the inputs, or a file of another kind.
void refuseToOverwrite(const std::string& output, Output kind, const std::vector<std::string>& inputs = {});

/// To standard output if the path is empty.
void writeOutput(const std::string& path, std::string text);

} // namespace ag::cli
