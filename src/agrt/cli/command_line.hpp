#pragma once

#include <agrt/cli/options.hpp>
#include <agrt/diagnostics/render.hpp>

namespace agrt {

struct CheckOptions;
struct Language;
namespace lsp {
struct Service;
}

enum class OutputFormat : std::uint8_t { text, json, sarif };

/// What the command line of a checker asks for.
struct CheckerSettings {
    std::string program; ///< For messages.
    std::vector<std::string> files;
    OutputFormat format = OutputFormat::text;
    Colour colour = Colour::off;
    unsigned maxErrors = 0; ///< For each file; 0 is no limit.
    unsigned jobs = 0;      ///< 0 is one for each processor.
    bool symbols = false;
    bool fix = false;
    std::vector<std::string> imports{};
    std::string exportTo{};
    std::string module{};
    std::vector<std::string> folders{}; ///< Where loaded files are sought.
    bool together = false;
    std::string depfile{};
    std::string depfileTarget{};
    bool serve = false; ///< Be a language server.
    /// The process is a program of ours, so it may handle signals and tune the allocator for speed.
    bool ownsProcess = false;
};

/// Reads the options of a checker after those that `usage` already has. Throws as parseOptions does.
CheckerSettings parseCheckerOptions(Usage usage, Arguments arguments);

/// Those that say what a program is made of.
std::vector<CommandOption> programOptions(CheckerSettings& settings);
/// Throws for a folder or an interface that cannot be read.
CheckOptions checkOptionsFor(const Language& language, const CheckerSettings& settings);

/// What --lsp serves.
lsp::Service serviceOf(const Language& language, const CheckerSettings& settings);

/// Checks the files, prints the findings and gives the exit status.
int runChecker(const Language& language, const CheckerSettings& settings);

/// A checker's command line, inside a host whose signal handlers and allocator are left alone.
int runCommandLine(const Language& language, int argc, char** argv);

/// The `main` of a checker: the same, with the process to itself.
int checkerMain(const Language& language, int argc, char** argv);

} // namespace agrt
