#pragma once

#include <agrt/cli/program.hpp>

#include <string>
#include <variant>
#include <vector>

namespace agrt {

struct CommandOption {
    /// "-o,--output" for an option, or "SPEC" for a positional argument.
    std::string names;
    /// Holds the default. A bool makes a flag; a vector takes many arguments, or one for each use of an option.
    std::variant<bool*, unsigned*, double*, std::string*, std::vector<std::string>*> target;
    std::string help;
    /// What the help calls the value, such as "FILE".
    std::string value{};
    std::vector<std::string> choices{};
    bool required = false;
};

struct Usage {
    std::string command; ///< As the user types it: "agc gen".
    std::string summary;
    std::vector<CommandOption> options{};
};

/// Fills the targets of the options. Throws Exit after --help or --version, and std::runtime_error on wrong usage.
void parseOptions(const Usage& usage, Arguments arguments);

} // namespace agrt
