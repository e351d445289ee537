#include "ag/cli/commands.hpp"

#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

#include <array>

namespace {

struct Command {
    std::string_view name;
    int (*run)(agrt::Usage, agrt::Arguments);
    std::string_view summary;
};

constexpr std::array commands{
    Command{"check", ag::cli::check, "Analyse a spec"},
    Command{"gen", ag::cli::gen, "Write the C++ of a spec's checker"},
    Command{"build", ag::cli::build, "Compile a spec into a stand-alone checker"},
    Command{"run", ag::cli::run, "Check files against a spec"},
    Command{"test", ag::cli::test, "Run a spec's tests"},
    Command{"lsp", ag::cli::lsp, "Be a language server for specs, on standard input and output"},
    Command{"explain", ag::cli::explainPlace, "Show how a type or an error in a program was derived"},
    Command{"doc", ag::cli::writeReference, "Write a language reference from a spec"},
    Command{"new", ag::cli::newProject, "Start a spec with tests and a CMakeLists.txt"},
    Command{"upgrade", ag::cli::upgradeInterfaces, "Convert interfaces of an older format, in place"},
};

std::string help() {
    std::string text = "Generates checkers from attribute grammars\nUsage: agc COMMAND ...\n\nCommands:\n";
    for (const Command& command : commands) text += fmt::format("  {:10}{}\n", command.name, command.summary);
    return text + "\n'agc COMMAND --help' lists a command's options, and 'agc --version' prints the version.\n";
}

int dispatch(agrt::Arguments arguments) {
    if (arguments.empty()) {
        agrt::printError(help());
        return agrt::exitTrouble;
    }
    const std::string_view name = arguments.front();
    if (name == "--help" || name == "-h" || name == "--version") {
        agrt::printOut(name == "--version" ? fmt::format("agc (ag) {}\n", agrt::version()) : help());
        return agrt::exitClean;
    }
    agrt::Spelling spelling(name);
    for (const Command& command : commands) {
        if (command.name == name)
            return command.run({fmt::format("agc {}", name), std::string(command.summary)}, arguments.subspan(1));
        spelling.consider(command.name);
    }
    const std::string suggestion = spelling.suggestion();
    throw std::runtime_error(
        fmt::format("unknown command '{}'{}", name, suggestion.empty() ? "; see 'agc --help'" : suggestion));
}

} // namespace

int main(int argc, char** argv) {
    return agrt::runGuarded("agc", [&] { return dispatch(agrt::argumentsOf(argc, argv)); });
}
